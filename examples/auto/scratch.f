C     Line solves whose coefficients lie in COMMON: one routine sets
C     them up, the caller amends them, and another routine uses them.
      PROGRAM SCRTCH
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MX = 1200)
      COMMON /SIZES/ M, N
      COMMON /WORK/ DIAG(MX), RHS(MX)
      DIMENSION U(MX, MX)
      READ (*, *) M, N, NSTEP
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 U(I, J) = MOD(3*I + J*J, 19)
      DO 50 ISTEP = 1, NSTEP
         DO 40 J = 1, N
            CALL SETUP(J)
            DO 20 I = 1, M
               DIAG(I) = DIAG(I) + 0.01D0*ABS(U(I, J))
   20       RHS(I) = U(I, J)
            CALL SOLVE
            DO 30 I = 1, M
   30       U(I, J) = RHS(I)
   40    CONTINUE
   50 CONTINUE
      WRITE (*, '(1P, 3E18.10)') U(1, 1), U(M/2, N), DIAG(M)
      END

      SUBROUTINE SETUP(J)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MX = 1200)
      COMMON /SIZES/ M, N
      COMMON /WORK/ D(MX), R(MX)
      DO 10 I = 1, M
   10 D(I) = 2.5D0 + 1D0/(I + J)
      END

      SUBROUTINE SOLVE
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MX = 1200)
      COMMON /SIZES/ M, N
      COMMON /WORK/ D(MX), R(MX)
      DO 10 I = 2, M
         D(I) = D(I) - 1/D(I-1)
   10 R(I) = R(I) + R(I-1)/D(I-1)
      R(M) = R(M)/D(M)
      DO 20 I = M - 1, 1, -1
   20 R(I) = (R(I) + R(I+1))/D(I)
      END
