C     Waves in a box that is held in vectors in COMMON, with running
C     indices, a separate routine for the walls, and a flat copy loop.
      PROGRAM CUBE
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXPTS = 3000000)
      COMMON /GRID/ NX, NY, NZ
      COMMON /FIELDS/ U(MAXPTS), V(MAXPTS), W(MAXPTS)
      READ (5, *) NX, NY, NZ, NSTEP
      IF (NX*NY*NZ .GT. MAXPTS) STOP 1
      CALL START
      DO 10 ISTEP = 1, NSTEP
         CALL MOVE
         CALL WALLS
         CALL SHIFT
         IF (MOD(ISTEP, NSTEP/2) .EQ. 0) WRITE (6, 900) ISTEP, ENERGY()
   10 CONTINUE
  900 FORMAT (I6, 1PE18.9)
      END

      SUBROUTINE START
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXPTS = 3000000)
      COMMON /GRID/ NX, NY, NZ
      COMMON /FIELDS/ U(MAXPTS), V(MAXPTS), W(MAXPTS)
      L = 0
      DO 10 K = 1, NZ
      DO 10 J = 1, NY
      DO 10 I = 1, NX
         L = L + 1
         U(L) = MOD(I + 2*J + 3*K, 7)
         V(L) = U(L)
         W(L) = 0
   10 CONTINUE
      END

      SUBROUTINE MOVE
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXPTS = 3000000)
      COMMON /GRID/ NX, NY, NZ
      COMMON /FIELDS/ U(MAXPTS), V(MAXPTS), W(MAXPTS)
      NXY = NX*NY
      DO 30 K = 2, NZ - 1
         KBASE = (K - 1)*NXY
         DO 20 J = 2, NY - 1
            L = KBASE + (J - 1)*NX + 1
            DO 10 I = 2, NX - 1
               L = L + 1
               W(L) = 2*V(L) - U(L) + 0.1D0*(V(L-1) + V(L+1) + V(L-NX)
     &              + V(L+NX) + V(L-NXY) + V(L+NXY) - 6*V(L))
   10       CONTINUE
   20    CONTINUE
   30 CONTINUE
      END

C     Two opposite walls reflect.
      SUBROUTINE WALLS
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXPTS = 3000000)
      COMMON /GRID/ NX, NY, NZ
      COMMON /FIELDS/ U(MAXPTS), V(MAXPTS), W(MAXPTS)
      L = 1
      DO 10 K = 1, NZ
      DO 10 J = 1, NY
         W(L) = W(L+1)
         W(L+NX-1) = W(L+NX-2)
   10 L = L + NX
      END

      SUBROUTINE SHIFT
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXPTS = 3000000)
      COMMON /GRID/ NX, NY, NZ
      COMMON /FIELDS/ U(MAXPTS), V(MAXPTS), W(MAXPTS)
      DO 10 L = 1, NX*NY*NZ
         U(L) = V(L)
   10 V(L) = W(L)
      END

      FUNCTION ENERGY()
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXPTS = 3000000)
      COMMON /GRID/ NX, NY, NZ
      COMMON /FIELDS/ U(MAXPTS), V(MAXPTS), W(MAXPTS)
      ENERGY = 0
      DO 10 L = 1, NX*NY*NZ
   10 ENERGY = ENERGY + (V(L) - U(L))**2
      END
