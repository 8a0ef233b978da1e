C     A packed loop of uneven work that no distributed array follows.
      PROGRAM RANGE
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (N = 40, NP = N*(N + 1)/2)
      DIMENSION W(NP)
      EQUIVALENCE (W, W1)
      W1 = 1
      DO 10 K = 2, NP
   10 W(K) = MOD(3*W(K-1), 7D0)
      S = 0
      IJ = 0
      DO 30 I = 1, N
      DO 30 J = 1, I
         IJ = IJ + 1
         DO 20 K = 1, I
         DO 20 L = 1, NP
   20    S = S + ANINT(SQRT(W(IJ)*W(L) + K))
   30 CONTINUE
      WRITE (6, *) S
      END
