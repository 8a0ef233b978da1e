C     Loops that rely on storage order, over arrays that are otherwise
C     worth distributing.
      PROGRAM PAST
      PARAMETER (M = 400, N = 300)
      REAL*8 A(M, N), B(M, N), S
      INTEGER U, V
      COMMON /PAIR/ U(90000), V(90000)
      READ (*, *) LENGTH, NSTEP
      DO 10 I = 1, LENGTH
         A(I, 1) = MOD(I, 7)
   10 B(I, 1) = 0
      DO 20 I = 1, 90000
   20 V(I) = I
      CALL CLEAR(U, LENGTH)
      DO 50 K = 1, NSTEP
         DO 30 J = 2, N - 1
         DO 30 I = 1, M
   30    B(I, J) = B(I, J) + SQRT(A(I, J-1) + A(I, J+1))
         DO 40 I = 1, 90000
   40    U(I) = MOD(U(I) + V(I)*K, 1001)
   50 CONTINUE
      S = 0
      DO 60 I = 1, LENGTH
   60 S = S + B(I, 1)
      PRINT '(F16.3, 4I8)', S, U(1), U(29999), U(30001), V(30000)
      END

      SUBROUTINE CLEAR(X, N)
      INTEGER X(*)
      DO 10 I = 1, N
   10 X(I) = 3
      END
