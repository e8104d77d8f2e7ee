; Buffer loads and stores, which OpenCL cannot name. They are compiled, never run.

define amdgpu_kernel void @buffers(ptr addrspace(8) %buffer, i32 %count) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %buffer, i32 %lane, i32 0, i32 0)
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next_i, %loop ]
  %current = phi <4 x float> [ %first, %entry ], [ %next, %loop ]
  %next_i = add i32 %i, 256
  %next = call <4 x float> @llvm.amdgcn.raw.ptr.buffer.load.v4f32(ptr addrspace(8) %buffer, i32 %lane, i32 %next_i, i32 0)
  %squared = fmul <4 x float> %current, %current
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4f32(<4 x float> %squared, ptr addrspace(8) %buffer, i32 %lane, i32 %i, i32 0)
  %goes_on = icmp ult i32 %next_i, %count
  br i1 %goes_on, label %loop, label %done

done:
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %lane, ptr addrspace(8) %buffer, i32 %lane, i32 4, i32 0)
  %swapped = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap.i32(i32 %old, i32 7, ptr addrspace(8) %buffer, i32 %lane, i32 8, i32 0)
  %byte = call i8 @llvm.amdgcn.raw.ptr.buffer.load.i8(ptr addrspace(8) %buffer, i32 %lane, i32 12, i32 0)
  %widened = zext i8 %byte to i32
  %total = mul i32 %widened, %swapped
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %total, ptr addrspace(8) %buffer, i32 %lane, i32 16, i32 0)
  ret void
}
