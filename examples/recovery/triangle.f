C     Packed symmetric matrices: one by columns of its upper triangle,
C     and a table over pairs I <= J that is found through row starts.
      PROGRAM TRIANG
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (MAXN = 1500, MAXM = 60, MAXP = MAXM*(MAXM + 1)/2)
      DIMENSION AP(MAXN*(MAXN + 1)/2), X(MAXN), Y(MAXN)
      DIMENSION G(MAXP*MAXP), F(MAXP), WORK(MAXM)
      READ (5, *) N, M, NITER
      K = 0
      DO 10 J = 1, N
         X(J) = 1
         DO 10 I = 1, J
            K = K + 1
   10 AP(K) = 1D0/(I + J - 1) + MOD(I*J, 3)
      DO 30 ITER = 1, NITER
         CALL SPMV(N, AP, X, Y)
         DO 20 I = 1, N
   20    X(I) = Y(I)/Y(1)
         CALL RANK1(N, AP, X)
   30 CONTINUE
      WRITE (6, 900) Y(1), X(N), AP(K)
      CALL PAIRS(M, G, WORK)
      CALL FOLD(M, G, F)
      WRITE (6, 900) F(1), F(M), F(M*(M + 1)/2), WORK(1), WORK(M)
  900 FORMAT (1P5E16.8)
      END

      SUBROUTINE SPMV(N, AP, X, Y)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION AP(*), X(N), Y(N)
      DO 10 I = 1, N
   10 Y(I) = 0
      KK = 1
      DO 30 J = 1, N
         T = 0
         K = KK
         DO 20 I = 1, J - 1
            Y(I) = Y(I) + X(J)*AP(K)
            T = T + AP(K)*X(I)
   20    K = K + 1
         Y(J) = Y(J) + X(J)*AP(KK + J - 1) + T
   30 KK = KK + J
      END

      SUBROUTINE RANK1(N, AP, X)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION AP(*), X(N)
      DO 10 J = 1, N
      DO 10 I = 1, J
         IJ = J*(J - 1)/2 + I
   10 AP(IJ) = AP(IJ) - 0.01D0*X(I)*X(J)
      END

C     Each pair uses another part of WORK, whose last values are printed.
      SUBROUTINE PAIRS(M, G, WORK)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION G(*), WORK(M)
      NEXT = 0
      DO 40 I = 1, M
      DO 40 J = I, M
         DO 10 K = I, M
   10    WORK(K) = SQRT(DBLE(I + J*K))
         DO 30 K = 1, M
         DO 30 L = K, M
            NEXT = NEXT + 1
            G(NEXT) = 1D0/(K + L)
            IF (K .GE. I) G(NEXT) = G(NEXT) + WORK(K)/WORK(L)
   30    CONTINUE
   40 CONTINUE
      END

      SUBROUTINE FOLD(M, G, F)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION G(*), F(*)
      NP = M*(M + 1)/2
      IJ = 0
      DO 20 I = 1, M
      DO 20 J = I, M
         IJ = IJ + 1
         S = 0
         DO 10 KL = 1, NP
   10    S = S + G((KL - 1)*NP + IJ)*MOD(KL + I, 4)
         F(IJ) = S
   20 CONTINUE
      END
