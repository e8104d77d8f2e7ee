; Images and exports, for the chips that draw. They are compiled, never run.

define amdgpu_ps void @pixels(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v, i32 %x, i32 %y) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32(i32 15, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %sample = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %gathered = call <4 x float> @llvm.amdgcn.image.gather4.lz.2d.v4f32.f32(i32 1, float %v, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %checked = call { float, i32 } @llvm.amdgcn.image.load.1d.sl_f32i32s.i32(i32 1, i32 %y, <8 x i32> %image, i32 1, i32 0)
  %mixed = fmul <4 x float> %texel, %sample
  %r = extractelement <4 x float> %mixed, i32 0
  %g = extractelement <4 x float> %mixed, i32 1
  %b = extractelement <4 x float> %mixed, i32 2
  %a = extractelement <4 x float> %mixed, i32 3
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %r, float %g, float %b, float %a, i1 false, i1 false)
  %status = extractvalue { float, i32 } %checked, 1
  %old = call i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32(i32 %status, i32 %x, <8 x i32> %image, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.1d.v4f32.i32(<4 x float> %gathered, i32 15, i32 %old, <8 x i32> %image, i32 0, i32 0)
  %again = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %r, float %g, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %doubled = fadd <4 x float> %again, %again
  %r2 = extractelement <4 x float> %doubled, i32 0
  %g2 = extractelement <4 x float> %doubled, i32 1
  %b2 = extractelement <4 x float> %doubled, i32 2
  %a2 = extractelement <4 x float> %doubled, i32 3
  call void @llvm.amdgcn.exp.f32(i32 1, i32 15, float %r2, float %g2, float %b2, float %a2, i1 true, i1 true)
  ret void
}
