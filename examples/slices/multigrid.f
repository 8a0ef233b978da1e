C     V-cycles for Poisson's equation. All levels lie in one work array,
C     and the routines take their parts as matrices of assumed size, or
C     as plain vectors.
      PROGRAM MULTIG
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (LWORK = 6000000)
      DIMENSION WORK(LWORK), N(12), IU(12), IF(12)
      READ (*, *) LEVELS, NCYCLE
      NEXT = 1
      DO 10 L = 1, LEVELS
         N(L) = 2**(LEVELS + 1 - L) + 1
         IU(L) = NEXT
         IF(L) = IU(L) + N(L)**2
         NEXT = IF(L) + N(L)**2
   10 CONTINUE
      IRES = NEXT
      IF (IRES + N(1)**2 .GT. LWORK) STOP 1
      CALL CLEAR(N(1)**2, WORK(IU(1)))
      CALL SOURCE(N(1), WORK(IF(1)))
      DO 40 ICYCLE = 1, NCYCLE
         DO 20 L = 1, LEVELS - 1
            CALL RELAX(N(L), WORK(IU(L)), WORK(IF(L)), WORK(IRES))
            CALL DEFECT(N(L), WORK(IU(L)), WORK(IF(L)), WORK(IRES))
            IF (L .EQ. 1) PRINT 900, ICYCLE, RMS(N(1), WORK(IRES)),
     &         WORK(IU(1) + N(1)**2/2)
            CALL COARSE(N(L), N(L+1), WORK(IRES), WORK(IF(L+1)))
            CALL CLEAR(N(L+1)**2, WORK(IU(L+1)))
   20    CONTINUE
         DO 30 L = LEVELS, 1, -1
            IF (L .LT. LEVELS)
     &         CALL FINE(N(L+1), N(L), WORK(IU(L+1)), WORK(IU(L)))
            CALL RELAX(N(L), WORK(IU(L)), WORK(IF(L)), WORK(IRES))
   30    CONTINUE
   40 CONTINUE
      PRINT 910, (WORK(IU(1) + 7*N(1) + I), I = 1, 4)
  900 FORMAT (I4, 1P, 2E16.7)
  910 FORMAT (1P, 4E16.7)
      END

      SUBROUTINE CLEAR(N, X)
      DOUBLE PRECISION X(1)
      DO 10 I = 1, N
   10 X(I) = 0
      END

      SUBROUTINE SOURCE(N, F)
      DOUBLE PRECISION F(N, *)
      DO 10 J = 1, N
      DO 10 I = 1, N
   10 F(I, J) = DBLE(MOD(I*J, 7) - 2)/N**2
      END

      SUBROUTINE RELAX(N, U, F, SPARE)
      DOUBLE PRECISION U(*), F(*), SPARE(*)
      DO 10 K = 1, 2
         CALL DEFECT(N, U, F, SPARE)
         CALL UPDATE(N, SPARE, U)
   10 CONTINUE
      END

      SUBROUTINE DEFECT(N, U, F, R)
      DOUBLE PRECISION U(N, *), F(N, *), R(N, *)
      DO 10 J = 2, N - 1
      DO 10 I = 2, N - 1
   10 R(I, J) = F(I, J) - 4*U(I, J) + U(I-1, J) + U(I+1, J)
     &        + U(I, J-1) + U(I, J+1)
      END

      SUBROUTINE UPDATE(N, R, U)
      DOUBLE PRECISION R(N, 1), U(N, 1)
      DO 10 J = 2, N - 1
      DO 10 I = 2, N - 1
   10 U(I, J) = U(I, J) + 0.2D0*R(I, J)
      END

      SUBROUTINE COARSE(N, M, R, F)
      DOUBLE PRECISION R(N, N), F(M, M)
      DO 10 J = 2, M - 1
      DO 10 I = 2, M - 1
   10 F(I, J) = 2*R(2*I-1, 2*J-1) + 0.5D0*(R(2*I-2, 2*J-1)
     &        + R(2*I, 2*J-1) + R(2*I-1, 2*J-2) + R(2*I-1, 2*J))
      END

      SUBROUTINE FINE(M, N, C, U)
      DOUBLE PRECISION C(M, M), U(N, N)
      DO 20 J = 2, N - 1
         J1 = (J + 1)/2
         J2 = J1 + 1 - MOD(J, 2)
         DO 10 I = 2, N - 1
            I1 = (I + 1)/2
            I2 = I/2 + 1
            U(I, J) = U(I, J)
     &              + (C(I1, J1) + C(I2, J1) + C(I1, J2) + C(I2, J2))/4
   10    CONTINUE
   20 CONTINUE
      END

      DOUBLE PRECISION FUNCTION RMS(N, R)
      DOUBLE PRECISION R(N, N)
      RMS = 0
      DO 10 J = 2, N - 1
      DO 10 I = 2, N - 1
   10 RMS = RMS + R(I, J)**2
      RMS = SQRT(RMS)/N
      END
