C     Red-black over-relaxation for the 2-D Poisson equation, with the
C     residual every 25 sweeps.  Input: NX NY NSTEPS.
      PROGRAM REDBLK
      IMPLICIT NONE
      INTEGER NMAX
      PARAMETER (NMAX = 3600)
      DOUBLE PRECISION U(NMAX,NMAX), F(NMAX,NMAX)
CHPF$ DISTRIBUTE U(*,BLOCK)
CHPF$ ALIGN F(I,J) WITH U(I,J)
      DOUBLE PRECISION OMEGA, RES, HIST, SUMU
      PARAMETER (OMEGA = 1.5D0)
      INTEGER NX, NY, NSTEPS, ISTEP, ICOLOR, I, J
C
      READ (*,*) NX, NY, NSTEPS
      IF (NX .GT. NMAX .OR. NY .GT. NMAX) STOP 'GRID TOO LARGE'
      DO 20 J = 1, NY
         DO 10 I = 1, NX
            U(I,J) = MOD(I*I + 5*J*J + I*J, 103) / 103.0D0
            F(I,J) = 1.0D-3 * MOD(3*I + 7*J, 11)
   10    CONTINUE
   20 CONTINUE
C
      HIST = 0.0D0
      DO 80 ISTEP = 1, NSTEPS
         DO 50 ICOLOR = 0, 1
            DO 40 J = 2, NY - 1
               DO 30 I = 2 + MOD(J + ICOLOR, 2), NX - 1, 2
                  U(I,J) = (1.0D0 - OMEGA) * U(I,J) + 0.25D0 * OMEGA *
     &               (U(I-1,J) + U(I+1,J) + U(I,J-1) + U(I,J+1)
     &                + F(I,J))
   30          CONTINUE
   40       CONTINUE
   50    CONTINUE
         IF (MOD(ISTEP, 25) .EQ. 0) THEN
            RES = 0.0D0
            DO 70 J = 2, NY - 1
               DO 60 I = 2, NX - 1
                  RES = RES + (U(I-1,J) + U(I+1,J) + U(I,J-1) + U(I,J+1)
     &                         + F(I,J) - 4.0D0 * U(I,J))**2
   60          CONTINUE
   70       CONTINUE
            HIST = HIST + SQRT(RES)
         END IF
   80 CONTINUE
C
      SUMU = 0.0D0
      DO 100 J = 2, NY - 1
         DO 90 I = 2, NX - 1
            SUMU = SUMU + (1 + MOD(7*I + 13*J, 17)) * U(I,J)
   90    CONTINUE
  100 CONTINUE
      WRITE (*,900) 'residual sum ', HIST
      WRITE (*,900) 'checksum     ', SUMU
  900 FORMAT (A, ES18.10)
      END
