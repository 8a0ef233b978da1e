C     Cholesky factors by columns, through vector routines in the
C     manner of LINPACK, and then the inverse of the factor.
      PROGRAM CHOLES
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (LDA = 2501)
      DIMENSION A(LDA, LDA), W(LDA, LDA)
      READ (*, *) N
      DO 20 J = 1, N
         DO 10 I = 1, N
   10    A(I, J) = 1D0/(1 + ABS(I - J))
         A(J, J) = N
   20 CONTINUE
      CALL FACTOR(A, LDA, N, INFO)
      CALL INVERT(A, W, LDA, N)
      TOTAL = 0
      DO 30 J = 1, N
      DO 30 I = J, N
   30 TOTAL = TOTAL + A(I, J) + 1000*W(I, J)
      WRITE (*, '(I4, 1P, E18.10)') INFO, TOTAL
      END

      SUBROUTINE FACTOR(A, LDA, N, INFO)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION A(LDA, *)
      DO 20 K = 1, N
         INFO = K
         IF (A(K, K) .LE. 0) RETURN
         CALL SCALE(N - K + 1, 1/SQRT(A(K, K)), A(K, K))
         DO 10 J = K + 1, N
            CALL AXPY(N - J + 1, -A(J, K), A(J, K), A(J, J))
   10    CONTINUE
   20 CONTINUE
      INFO = 0
      END

      SUBROUTINE INVERT(A, W, LDA, N)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION A(LDA, N), W(LDA, N)
      DO 30 J = 1, N
         DO 10 I = J, N
   10    W(I, J) = 0
         W(J, J) = 1
         DO 20 K = J, N
            W(K, J) = W(K, J)/A(K, K)
            DO 20 I = K + 1, N
               W(I, J) = W(I, J) - A(I, K)*W(K, J)
   20    CONTINUE
   30 CONTINUE
      END

      SUBROUTINE SCALE(N, S, X)
      DOUBLE PRECISION S, X(1)
      DO 10 I = 1, N
   10 X(I) = S*X(I)
      END

      SUBROUTINE AXPY(N, S, X, Y)
      DOUBLE PRECISION S, X(*), Y(*)
      IF (N .LE. 0 .OR. S .EQ. 0) RETURN
      DO 10 I = 1, N
   10 Y(I) = Y(I) + S*X(I)
      END
