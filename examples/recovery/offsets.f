C     One work array holds three matrices, found by offsets within the
C     subscripts.  The sizes change from one case to the next.
      PROGRAM OFFSET
      DOUBLE PRECISION W(1500000), S
      READ (5, *) NFIRST, NCASE
      DO 60 ICASE = 1, NCASE
         N = NFIRST + 7*ICASE
         M = N - 5
         IA = 0
         IB = IA + N*M
         IC = IB + M*N
         IF (IC + N*N .GT. 1500000) STOP 1
         CALL SETUP(W, IA, IB, N, M)
         CALL MULT(W, IA, IB, IC, N, M)
         S = 0
         K = IC
         DO 50 J = 1, N
         DO 50 I = 1, N
            K = K + 1
   50    S = S + W(K)/(I + 2*J)
         WRITE (6, '(I5, 1P2E18.9)') N, S, W(IC + N + 2)
   60 CONTINUE
      END

      SUBROUTINE SETUP(W, IA, IB, N, M)
      DOUBLE PRECISION W(1)
      DO 10 J = 1, M
      DO 10 I = 1, N
   10 W(IA + (J-1)*N + I) = MOD(I + 3*J, 5)
      DO 20 J = 1, N
      DO 20 I = 1, M
   20 W(IB + (J-1)*M + I) = MOD(2*I + J, 7) - 2
      END

      SUBROUTINE MULT(W, IA, IB, IC, N, M)
      DOUBLE PRECISION W(1)
      JC = IC
      KJ = IB
      DO 40 J = 1, N
         DO 10 I = 1, N
   10    W(JC + I) = 0
         IK = IA
         DO 30 K = 1, M
            KJ = KJ + 1
            DO 20 I = 1, N
               IK = IK + 1
   20       W(JC + I) = W(JC + I) + W(IK)*W(KJ)
   30    CONTINUE
   40 JC = JC + N
      END
