C     Sparse kernels as old libraries have them: assumed sizes, index
C     arrays that every rank holds, a transposed product, row scaling,
C     the ELLPACK and coordinate formats, and periodic neighbours.
      PROGRAM SPARSE
      PARAMETER (N = 26, NZMAX = 200)
      DIMENSION IA(N+1), JA(NZMAX), IROW(NZMAX), JELL(N,3), INV(N)
      DOUBLE PRECISION A(NZMAX), X(N), Y(N), W(N,2), G(N,N), H(N,N)
CHPF$ DISTRIBUTE (BLOCK) :: A, X, Y
CHPF$ DISTRIBUTE (BLOCK,*) :: W, JELL
CHPF$ DISTRIBUTE (BLOCK,BLOCK) :: G, H
      IA(1) = 1
      DO 20 I = 1, N
         IA(I+1) = IA(I) + MOD(I, 5)
         DO 10 K = IA(I), IA(I+1) - 1
            JA(K) = 1 + MOD(I + 3*K, N)
            IROW(K) = I
   10    CONTINUE
   20 CONTINUE
      NZ = IA(N+1) - 1
      DO 30 K = 1, NZ
   30 A(K) = MOD(K, 4) - 1
      DO 40 I = 1, N
         X(I) = I
         DO 40 J = 1, 3
   40 JELL(I,J) = MOD(I*J*J, N + 1)
      DO 100 IT = 1, 3
         CALL AMUX(N, X, Y, A, JA, IA)
         CALL ATMUX(N, Y, W(:,1), A, JA, IA)
         CALL AMUX(N, W(:,1), W(:,2), A, JA, IA)
         DO 50 I = 1, N
            DO 50 K = IA(I), IA(I+1) - 1
   50    A(K) = MOD(A(K)*X(I) + 1, 5D0)
         DO 60 K = 1, NZ
   60    Y(IROW(K)) = Y(IROW(K)) + A(K)*W(JA(K),2)
         DO 70 J = 1, 3
            DO 70 I = 1, N
               IF (JELL(I,J) .NE. 0) X(I) = X(I) + Y(JELL(I,J))
   70    CONTINUE
         DO 80 I = 1, N
   80    X(I) = MOD(X(I), 11D0)
         JA(2*IT) = IT
         WRITE (*,'(3F14.1)') SUM(X), SUM(Y), SUM(W)
  100 CONTINUE
      INV = 0
      DO 110 I = N, 1, -1
  110 INV(1 + MOD(JELL(I,2), 9)) = I
      WRITE (*,'(9I4)') (INV(I), I = 1, 9)
      DO 120 J = 1, N
         DO 120 I = 1, N
  120 G(I,J) = MOD(I*J, 13)
      DO 130 J = 1, N
         JP = MOD(J, N) + 1
         DO 130 I = 1, N
            IM = MOD(I + N - 2, N) + 1
  130 H(I,J) = G(IM,J) + 2*G(I,JP) + 4*G(IM,JP)
      WRITE (*,'(3F10.1)') SUM(H*G), H(1,N), H(N,1)
      END

      SUBROUTINE AMUX(N, X, Y, A, JA, IA)
      DOUBLE PRECISION X(*), Y(*), A(*), T
      INTEGER JA(*), IA(*)
      DO 20 I = 1, N
         T = 0
         DO 10 K = IA(I), IA(I+1) - 1
   10    T = T + A(K)*X(JA(K))
   20 Y(I) = T
      END

      SUBROUTINE ATMUX(N, X, Y, A, JA, IA)
      DOUBLE PRECISION X(N), Y(N), A(*)
      INTEGER JA(*), IA(N+1)
      DO 10 I = 1, N
   10 Y(I) = 0
      DO 20 I = 1, N
         DO 20 K = IA(I), IA(I+1) - 1
   20 Y(JA(K)) = Y(JA(K)) + X(I)*A(K)
      END
