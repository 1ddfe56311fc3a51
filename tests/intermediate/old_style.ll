; What sets SPIR 1.2 apart: its list of kernels, its mangled names, and handles that are pointers and integers.
target triple = "spir64-unknown-unknown"

@nearest = addrspace(2) constant i32 18

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %image, i32 %sampler, ptr addrspace(3) %spare) {
  %events = alloca ptr
  %copied = call spir_func ptr @_Z21async_work_group_copyPU3AS3jPKU3AS1jm9ocl_event(ptr addrspace(3) %spare, ptr addrspace(1) %out, i64 1, ptr null)
  store ptr %copied, ptr %events
  call spir_func void @_Z17wait_group_eventsiP9ocl_event(i32 1, ptr %events)
  %x = load i32, ptr addrspace(3) %spare
  %at = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %fixed = load i32, ptr addrspace(2) @nearest
  %first = call spir_func <4 x i32> @_Z12read_imageui11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 %fixed, <2 x i32> %at)
  %second = call spir_func <4 x i32> @_Z12read_imageui11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 %sampler, <2 x i32> %at)
  %both = add <4 x i32> %first, %second
  %sum = extractelement <4 x i32> %both, i32 0
  %old = call spir_func i32 @_Z10atomic_addPVU3AS1jj(ptr addrspace(1) %out, i32 %sum)
  ret void
}

declare spir_func ptr @_Z21async_work_group_copyPU3AS3jPKU3AS1jm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare spir_func void @_Z17wait_group_eventsiP9ocl_event(i32, ptr)
declare spir_func <4 x i32> @_Z12read_imageui11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1), i32, <2 x i32>)
declare spir_func i32 @_Z10atomic_addPVU3AS1jj(ptr addrspace(1), i32)

!opencl.kernels = !{!0}
!0 = !{ptr @k, !1, !2, !3, !4}
!1 = !{!"kernel_arg_access_qual", !"none", !"read_only", !"none", !"none"}
!2 = !{!"kernel_arg_type", !"uint*", !"picture", !"sampler_t", !"uint*"}
!3 = !{!"kernel_arg_base_type", !"uint*", !"image2d_t", !"sampler_t", !"uint*"}
!4 = !{!"reqd_work_group_size", i32 1, i32 1, i32 1}
