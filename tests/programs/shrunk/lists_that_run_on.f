C     I/O lists whose subscripts run on into the later columns.
      PROGRAM RUNON
      INTEGER A(4,3,5), B(4,3,5)
      CHARACTER*400 TEXT
!HPF$ DISTRIBUTE A(*,*,BLOCK)
!HPF$ DISTRIBUTE B(BLOCK,*,CYCLIC)
      N = 60 + COMMAND_ARGUMENT_COUNT()
      FORALL (I = 1:4, J = 1:3, K = 1:5) A(I,J,K) = 100*K + 10*J + I
      B = 0
      PRINT 10, (A(I,1,1), I = 1, N)
      PRINT 10, (A(I,2,1), I = 3, N - 9)
      PRINT 10, (A(I,1,1), I = 2, N, 7)
      PRINT 10, ((A(I,J,1), I = 2, 3), J = 1, N/4 - 1)
      PRINT 10, ((A(I,1,K), I = 1, N/6), K = 2, 4)
      WRITE (TEXT, '(60I4)') (A(I,1,1), I = 1, N)
      READ (TEXT, *) (B(I,1,1), I = 1, N - 3)
      READ (TEXT, *) (B(I,1,1), I = N, 1, -11)
      PRINT 10, B
   10 FORMAT (12I4)
      END
