// Hands out registers by name, so that no kernel spells a register's number.
//
//   vgpr sum          one VGPR:          v[sum]
//   sgpr input, 2     an aligned pair:   s[input:input+1]

.set next_vgpr, 0
.set next_sgpr, 0

// Tuples start on a multiple of their size, up to `limit`.
.macro allocate counter, name, count, limit
  .if \count >= \limit
    .set \counter, (\counter + \limit - 1) & ~(\limit - 1)
  .elseif \count == 2
    .set \counter, (\counter + 1) & ~1
  .endif
  .set \name, \counter
  .set \counter, \counter + \count
.endm

.macro vgpr name:req, count=1
  allocate next_vgpr, \name, \count, 2
.endm

.macro sgpr name:req, count=1
  allocate next_sgpr, \name, \count, 4
.endm

// Starts a kernel's code. The hardware wants its entry on a 256-byte boundary.
.macro begin_kernel name:req
  .text
  .globl \name
  .p2align 8
  .type \name, @function
\name:
.endm
