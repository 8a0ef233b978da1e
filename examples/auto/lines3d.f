C     Implicit diffusion in a box: tridiagonal solves along all three
C     axes, each through a library-style solver with work vectors.
      PROGRAM LINES
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MX = 200)
      COMMON /FIELD/ U(MX, MX, MX)
      COMMON /GRID/ N, R
      READ (*, *) N, NSTEP
      R = 0.4D0
      DO 10 K = 1, N
      DO 10 J = 1, N
      DO 10 I = 1, N
   10 U(I, J, K) = MOD(I + 2*J + 3*K, 17)
      DO 20 ISTEP = 1, NSTEP
         CALL SWEEPS
   20 CONTINUE
      TOTAL = 0
      DO 30 K = 1, N
      DO 30 J = 1, N
      DO 30 I = 1, N
   30 TOTAL = TOTAL + (I + J + K)*U(I, J, K)
      WRITE (*, '(1P, 2E18.10)') TOTAL, U(2, 3, N)
      END

      SUBROUTINE SWEEPS
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MX = 200)
      COMMON /FIELD/ U(MX, MX, MX)
      COMMON /GRID/ N, R
      DIMENSION RHS(MX), SOL(MX), GAM(MX)
      DO 20 K = 1, N
      DO 20 J = 1, N
         CALL TRIDAG(N, R, U(1, J, K), SOL, GAM)
         DO 10 I = 1, N
   10    U(I, J, K) = SOL(I)
   20 CONTINUE
      DO 50 K = 1, N
      DO 50 I = 1, N
         DO 30 J = 1, N
   30    RHS(J) = U(I, J, K)
         CALL TRIDAG(N, R, RHS, SOL, GAM)
         DO 40 J = 1, N
   40    U(I, J, K) = SOL(J)
   50 CONTINUE
      DO 80 J = 1, N
      DO 80 I = 1, N
         DO 60 K = 1, N
   60    RHS(K) = U(I, J, K)
         CALL TRIDAG(N, R, RHS, SOL, GAM)
         DO 70 K = 1, N
   70    U(I, J, K) = SOL(K)
   80 CONTINUE
      END

      SUBROUTINE TRIDAG(N, R, B, X, GAM)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION B(*), X(*), GAM(*)
      PIVOT = 1 + 2*R
      X(1) = B(1)/PIVOT
      DO 10 I = 2, N
         GAM(I) = -R/PIVOT
         PIVOT = 1 + 2*R + R*GAM(I)
         X(I) = (B(I) + R*X(I-1))/PIVOT
   10 CONTINUE
      DO 20 I = N - 1, 1, -1
   20 X(I) = X(I) - GAM(I+1)*X(I+1)
      END
