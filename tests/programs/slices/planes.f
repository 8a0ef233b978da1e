C     Components first, planes passed with scratch lines, and two dimensions
C     taken for one.
! test: options -O1
      PROGRAM OCE
      IMPLICIT REAL*8 (A-H,O-Z)
      COMMON /BIG/ Z(12000000)
      READ(5,*) N,NZ,NT
      NN=N*N*NZ
      CALL DRIVE(N,NZ,NT,Z(1),Z(1+5*NN),Z(1+10*NN),Z(1+11*NN),
     & Z(1+11*NN+N))
      END
      SUBROUTINE DRIVE(N,NZ,NT,U,R,T,TAB,WK)
      IMPLICIT REAL*8 (A-H,O-Z)
      DIMENSION U(5,N,N,NZ),R(5,N,N,NZ),T(N,N,NZ),TAB(N),WK(*)
      DO 5 I=1,N
    5 TAB(I)=1D0/(I+3)
      DO 10 K=1,NZ
      DO 10 J=1,N
      DO 10 I=1,N
      DO 10 M=1,5
   10 U(M,I,J,K)=M+MOD(I*J+K,7)*0.1D0
      DO 50 IT=1,NT
        CALL DCOPY1(5*N*N*NZ,U,R)
        CALL LAP(N,NZ,R,U)
        DO 20 K=1,NZ
          CALL PLANE(N,U(1,1,1,K),T(1,1,K),TAB,WK,WK(N+1))
   20   CONTINUE
        CALL VERT(N*N,NZ,T,U)
        IF(MOD(IT,10).EQ.0) WRITE(6,'(1PE18.9)') DOT(5*N*N*NZ,U,U)
   50 CONTINUE
      END
      SUBROUTINE DCOPY1(N,X,Y)
      REAL*8 X(1),Y(1)
      IF(N.LE.0) RETURN
      DO 1 I=1,N
    1 Y(I)=X(I)
      RETURN
      END
      REAL*8 FUNCTION DOT(N,X,Y)
      REAL*8 X(*),Y(*)
      DOT=0
      DO 1 I=1,N
    1 DOT=DOT+X(I)*Y(I)
      END
      SUBROUTINE LAP(N,NZ,R,U)
      REAL*8 U(5,N,N,NZ),R(5,N,N,NZ)
      DO 10 K=2,NZ-1
      DO 10 J=2,N-1
      DO 10 I=2,N-1
      DO 10 M=1,5
   10 U(M,I,J,K)=0.4D0*R(M,I,J,K)+0.1D0*(R(M,I-1,J,K)+R(M,I+1,J,K)
     & +R(M,I,J-1,K)+R(M,I,J+1,K)+R(M,I,J,K-1)+R(M,I,J,K+1))
      END
      SUBROUTINE PLANE(N,U,T,TAB,A,B)
      REAL*8 U(5,N,N),T(N,N),TAB(N),A(N),B(N)
      DO 30 J=1,N
        DO 10 I=1,N
   10   A(I)=SQRT(U(1,I,J)*U(5,I,J))
        B(1)=A(1)
        DO 20 I=2,N
   20   B(I)=A(I)+TAB(I)*B(I-1)
        DO 25 I=1,N
   25   T(I,J)=LOG(B(I))
   30 CONTINUE
      END
      SUBROUTINE VERT(NN,NZ,T,U)
      REAL*8 T(NN,NZ),U(5,NN,NZ)
      DO 10 K=2,NZ
      DO 10 I=1,NN
   10 U(2,I,K)=U(2,I,K)+0.01D0*(T(I,K)-T(I,K-1))
      END
