// Each mistake here is on purpose.
// gfxasm: target=gfx942

.macro zero first
  v_mov_b23 v[\first], 0
.endm

.macro twice pair
  v_add_f64 v[\pair:\pair+1], v[\pair:\pair+1], v[\pair:\pair+1]
.endm

.rept 256
  zero 4
  zero 5
.endr
twice 4
twice 7

.Lloop:
  s_cbranch_scc1 .Llop
  s_endpgm
