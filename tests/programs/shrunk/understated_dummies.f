! test: options --latency=1
C     Dummies that are declared shorter than they are used.
      PROGRAM SHORT
      PARAMETER (N = 120)
      DOUBLE PRECISION A(N,N), B(N,N), V(N*N), DOT, TOTAL
!HPF$ DISTRIBUTE V(BLOCK)
      INTERFACE
         SUBROUTINE TWICE(N, X)
         DOUBLE PRECISION X(2)
         END
      END INTERFACE
      DO 10 J = 1, N
      DO 10 I = 1, N
         A(I,J) = I + 2*J
         B(I,J) = I - J
   10 V(I+(J-1)*N) = I*J
      DO 30 K = 1, 20
         DO 20 J = 2, N - 1
         DO 20 I = 1, N
   20    B(I,J) = MOD(A(I,J-1) + A(I,J+1), 97D0)
         DO 30 J = 2, N - 1
         DO 30 I = 1, N
   30 A(I,J) = B(I,J) + K
      CALL SCAL(N, 2D0, A(3,1), N)
      CALL SHIFT(N, B(7,1), N)
      CALL TWICE(3*N, A(1,N/2))
      PRINT *, DOT(N, A(3,1), N, B(1,5), 1), SUM(A), SUM(B)
      CALL OUTER(N*N, V)
      PRINT *, SUM(V), TOTAL(N, B)
      END

      SUBROUTINE SCAL(N, C, X, INC)
      DOUBLE PRECISION X(N), C
      LAST = N*INC
      DO 10 I = 1, LAST, INC
   10 X(I) = C*X(I)
      END

      SUBROUTINE SHIFT(N, X, INC)
      DOUBLE PRECISION X(N)
      IX = 1
      IF (INC .LT. 0) IX = (1-N)*INC + 1
      DO 10 I = 1, N
         X(IX) = X(IX) + I
   10 IX = IX + INC
      END

      DOUBLE PRECISION FUNCTION DOT(N, X, IX, Y, IY)
      DOUBLE PRECISION X(N), Y(N)
      DOT = 0
      DO 10 I = 1, N
   10 DOT = DOT + X(1+(I-1)*IX)*Y(1+(I-1)*IY)
      END

      DOUBLE PRECISION FUNCTION TOTAL(N, X)
      DOUBLE PRECISION X(N)
      TOTAL = 0
      DO 10 J = 1, N
      DO 10 I = 1, N
   10 TOTAL = TOTAL + J*X(I+(J-1)*N)
      END

      SUBROUTINE TWICE(N, X)
      DOUBLE PRECISION X(2)
      CALL SCAL(N, 2D0, X, 1)
      END

      SUBROUTINE OUTER(N, X)
      DOUBLE PRECISION X(100)
      CALL INNER(N, X)
      END

      SUBROUTINE INNER(N, X)
      DOUBLE PRECISION X(100)
      DO 10 I = 1, N
   10 X(I) = X(I) + I
      END
