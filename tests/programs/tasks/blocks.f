C     Tasks on strided subsets, with mapped arrays in COMMON and on disk.
      program blocks
      parameter (n=40)
      dimension x(n), y(n), r(2), w(n), z(n,n), q(n)
      double precision x, y, r, w, z, q
      common /blk/ x, y
CHPF$ PROCESSORS p(6)
CHPF$ TEMPLATE t(n)
CHPF$ DISTRIBUTE t(CYCLIC(2)) ONTO p(2:6:2)
CHPF$ ALIGN x(i) WITH t(i)
CHPF$ DISTRIBUTE y(BLOCK) ONTO p(5:1:-2)
CHPF$ DISTRIBUTE z(*,BLOCK)
CHPF$ OUT_OF_CORE y, z
      do 10 i = 1, n
        x(i) = i
        y(i) = n - i
        do 10 j = 1, n
          z(j,i) = i + j
   10 continue
      it = 0
   15 it = it + 1
CHPF$ TASK_REGION
CHPF$ ON HOME(t) BEGIN
      call stepx(r(1), w)
CHPF$ END ON
CHPF$ ON (p(1:5:2)) BEGIN
      call stepy(r(2))
CHPF$ END ON
CHPF$ ON HOME(z(:,1:n/2)) BEGIN
      call half(z(:,1:n/2), q(1))
CHPF$ END ON
CHPF$ ON HOME(z(:,n)) BEGIN
      do 16 k = 2, n
   16 q(k) = sqrt(dble(k*it))
CHPF$ END ON
CHPF$ END TASK_REGION
      if (it .lt. 3) goto 15
      write (*,'(6f14.3)') r, w(n), x(7), y(9), sum(q)
      end
      subroutine stepx(r, w)
      parameter (n=40)
      double precision x(n), y(n), r, w(n)
      common /blk/ x, y
CHPF$ PROCESSORS p(6)
CHPF$ DISTRIBUTE x(CYCLIC(2)) ONTO p(2:6:2)
      r = 0
      do 20 i = 1, n
        x(i) = x(i)*2
   20 r = r + x(i)
      do 30 i = 1, n
   30 w(i) = r + i
      end
      subroutine stepy(r)
      parameter (n=40)
      double precision x(n), y(n), r
      common /blk/ x, y
      do 20 i = 2, n
   20 y(i) = y(i) + y(i-1)/2
      r = y(n)
      end
      subroutine half(z, s)
      double precision z(40,20), s
      z = z + 1
      s = sum(z)
      end
