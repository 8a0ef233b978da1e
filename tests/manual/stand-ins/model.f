C     Stands in for the reader's own program, wherever the manual says
C     model.f. Its standard input is the file "input".
      PROGRAM MODEL
      REAL, ALLOCATABLE :: A(:)
CHPF$ DISTRIBUTE A(BLOCK)
      READ *, N
      ALLOCATE (A(N))
      DO 10 I = 1, N
   10 A(I) = MOD(I, 7)
      PRINT *, MAXVAL(A)
      END
