! What differs between gfortran's and flang's preprocessors, and between the languages that they take.
! A blank in an argument of JOIN would stay there.
#ifdef __flang__
#define JOIN(a, b) a##b
#define QUOTED(word) #word
#define WIDEST_LOGICAL 8
#define IS_VOLATILE
#else
#define JOIN(a, b) a/**/b
#define QUOTED(word) 'word'
#define WIDEST_LOGICAL 16
#define IS_VOLATILE , volatile
#endif

#if defined __GFC_REAL_10__ || defined __x86_64__
#define EXTENDED 10
#else
#define EXTENDED 16
#endif
