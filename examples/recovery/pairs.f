C     A similarity transformation of both index pairs of a table of
C     packed pairs.  The table is turned over in place between the two
C     halves, and goes by a new name in each.
      PROGRAM PAIRS
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXN = 50, MAXP = MAXN*(MAXN + 1)/2)
      DIMENSION X(MAXP*MAXP), U(MAXN*MAXN), T(MAXN*MAXN), COL(MAXP)
      DIMENSION RES(MAXP*(MAXP + 1)/2)
      READ (5, *) N
      NP = N*(N + 1)/2
      DO 10 K = 1, N*N
   10 U(K) = 1D0/(1 + MOD(7*K, 5))
      K = 0
      DO 20 KL = 1, NP
      DO 20 IJ = 1, NP
         K = K + 1
   20 X(K) = MOD(IJ + 3*KL, 11) - 4
      CALL TURN(N, NP, U, T, X, X, X)
      CALL LOWER(N, NP, U, T, COL, X, RES)
      S = 0
      K = 0
      DO 30 IJ = 1, NP
      DO 30 KL = 1, IJ
         K = K + 1
   30 S = S + RES(K)/(IJ + 2*KL)
      WRITE (6, '(1P4E17.8)') S, RES(2), T(1), T(N*N)
      END

      SUBROUTINE TURN(N, NP, U, T, OLD, HALF, TURNED)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION U(N, N), T(N, N), OLD(1), HALF(1), TURNED(1)
      DO 40 KL = 1, NP
         DO 10 J = 1, N
         DO 10 I = 1, N
   10    T(I, J) = 0
         NEXT = (KL - 1)*NP
         DO 20 J = 1, N
         DO 20 M = 1, J
            NEXT = NEXT + 1
            DO 20 I = 1, N
   20    T(I, J) = T(I, J) + OLD(NEXT)*U(I, M)
         NEXT = (KL - 1)*NP
         DO 30 J = 1, N
         DO 30 I = 1, J
            NEXT = NEXT + 1
   30    HALF(NEXT) = T(I, J) + T(J, I)
   40 CONTINUE
      DO 50 J = 2, NP
      DO 50 I = 1, J - 1
         HOLD = HALF(I + (J-1)*NP)
         TURNED(I + (J-1)*NP) = HALF(J + (I-1)*NP)
   50 TURNED(J + (I-1)*NP) = HOLD
      END

C     Only the lower triangle of the result is kept, packed in its turn.
      SUBROUTINE LOWER(N, NP, U, T, COL, X, RES)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION U(N, N), T(N, N), COL(NP), X(*), RES(*)
      IJ = 0
      LAST = 0
      DO 50 I = 1, N
      DO 50 J = 1, I
         IJ = IJ + 1
         DO 10 KL = 1, NP
   10    COL(KL) = 0.5D0*X(KL + (IJ-1)*NP)
         DO 20 L = 1, N
         DO 20 K = 1, I
   20    T(K, L) = 0
         DO 30 L = 1, N
         DO 30 M = 1, L
         DO 30 K = 1, I
   30    T(K, L) = T(K, L) + COL(L*(L-1)/2 + M)*U(K, M)
         DO 40 K = 1, I
            LEND = K
            IF (K .EQ. I) LEND = J
            DO 40 L = 1, LEND
               LAST = LAST + 1
   40    RES(LAST) = T(K, L) - T(L, N)
   50 CONTINUE
      END
