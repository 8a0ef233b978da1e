C     Vectors that look like matrices, and in some calls are none.
      PROGRAM FALSE
      DOUBLE PRECISION A(60000), B(60000), W(900)
      DO 10 K = 1, 60000
         A(K) = MOD(K, 17)
   10 B(K) = 0
      DO 20 K = 1, 900
   20 W(K) = K
C     Rows that fit the stride, and that run into the next column
      DO 30 LD = 150, 0, -50
         CALL BLEND(150, 140, LD, A(20001), B(20001))
   30 CALL SHOW(B)
C     Offsets that are apart, that overlap, and that are equal
      DO 40 IB = 25000, 0, -12500
         CALL SHIFT(150, 140, 0, IB, A)
   40 CALL SHOW(A)
C     A work vector that is filled as far as it is read, and less far
      DO 50 NFILL = 210, 110, -100
         CALL PAIRS(20, NFILL, W, B)
   50 CALL SHOW(B)
      WRITE (6, '(3F10.1)') W(1), W(210), W(211)
      END

      SUBROUTINE BLEND(N, M, LD, A, B)
      DOUBLE PRECISION A(1), B(1)
      DO 10 J = 2, M
      DO 10 I = 1, N
   10 B(I + (J-1)*LD) = 0.5D0*B(I + (J-1)*LD) + A(I + (J-2)*LD)
      END

      SUBROUTINE SHIFT(N, M, IA, IB, A)
      DOUBLE PRECISION A(*)
      DO 10 J = 1, M
      DO 10 I = 2, N
   10 A(IB + I + (J-1)*N) = 0.5D0*A(IA + I - 1 + (J-1)*N) + J
      END

      SUBROUTINE PAIRS(N, NFILL, W, B)
      DOUBLE PRECISION W(*), B(*)
      NEXT = 0
      DO 30 I = 1, N
      DO 30 J = 1, I
         DO 10 K = 1, NFILL
   10    W(K) = I - J + K
         KL = 0
         DO 20 K = 1, N
         DO 20 L = 1, K
            KL = KL + 1
            NEXT = NEXT + 1
            W(KL) = W(KL) + 1
   20    B(NEXT) = SQRT(W(KL))
   30 CONTINUE
      END

      SUBROUTINE SHOW(A)
      DOUBLE PRECISION A(60000), S
      S = 0
      DO 10 K = 1, 60000
   10 S = S + A(K)*MOD(K, 7)
      WRITE (6, '(1PE18.9)') S
      END
