C     A COMMON block that each routine lays out in its own way, one that
C     is cleared through its first member, and an EQUIVALENCE.
! test: options -O1
      PROGRAM BLOCKS
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (M = 160, N = 120)
      COMMON /FIELD/ NSTEP, U(M, N), V(M, N)
      COMMON /TABLE/ C(2*M*N)
      INTEGER IC(4*M*N)
      EQUIVALENCE (C(1), IC(1))
      READ (*, *) NSTEP
      CALL MARK(M, N, IC(2*M*N + 1))
      DO 20 K = 1, 2
         CALL SETALL(2*M*N, DBLE(K), U)
         DO 10 ISTEP = 1, NSTEP
            CALL ACROSS(C(1), C(M*N + 1))
            CALL ALONG
   10    CONTINUE
         S = 0
         DO 15 J = 1, N
         DO 15 I = 1, M
   15    S = S + U(I, J) + J*V(I, J)
         PRINT '(1P, 2E18.9, I4)', S, V(M/2, N/2), IC(2*M*N + 77)
   20 CONTINUE
      END

      BLOCK DATA
      DOUBLE PRECISION C
      COMMON /TABLE/ C(38400)
      DATA C /19200*0.25D0, 19200*0D0/
      END

      SUBROUTINE MARK(M, N, MASK)
      INTEGER MASK(M, N)
      DO 10 J = 1, N
      DO 10 I = 1, M
   10 MASK(I, J) = MOD(I*J, 3)
      END

      SUBROUTINE SETALL(N, VALUE, X)
      DOUBLE PRECISION VALUE, X(N)
      DO 10 I = 1, N
   10 X(I) = VALUE + MOD(I, 3)
      END

      SUBROUTINE ACROSS(WEIGHT, MASK)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (M = 160, N = 120)
      COMMON /FIELD/ NSTEP, U(M, N), V(M, N)
      COMMON /SCRAP/ FLUX(M, 0:N), SPARE(M)
      DIMENSION WEIGHT(M, N), MASK(M, N)
      DO 10 J = 1, N - 1
      DO 10 I = 1, M
   10 FLUX(I, J) = WEIGHT(I, J)*(U(I, J+1) - U(I, J)) + MASK(I, J)
      DO 20 J = 2, N - 1
      DO 20 I = 1, M
   20 V(I, J) = V(I, J) + FLUX(I, J) - FLUX(I, J-1)
      END

      SUBROUTINE ALONG
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (M = 160, N = 120)
      COMMON /FIELD/ NSTEP, W(M, N, 2)
      COMMON /SCRAP/ FLUX(0:M, N), SPARE(2*M - N)
      DO 10 J = 1, N
      DO 10 I = 1, M - 1
   10 FLUX(I, J) = 0.125D0*(W(I+1, J, 2) - W(I, J, 2))
      DO 20 J = 1, N
      DO 20 I = 2, M - 1
   20 W(I, J, 1) = 0.5D0*W(I, J, 1) + FLUX(I, J) - FLUX(I-1, J)
      END
