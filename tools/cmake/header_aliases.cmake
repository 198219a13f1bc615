# The vendor splits its API over many headers. Each of those names leads to the header of ours that has its content.

function(alias_headers target)
  foreach(name ${ARGN})
    file(CONFIGURE OUTPUT ${ASCSIM_SHARE}/aliases/${name}.h CONTENT "#include <${target}>\n")
  endforeach()
endfunction()

set(operator_families atomic block_sync cache common data_copy determine_compute_sync dump_tensor fixpipe limits
  list_tensor mm mm_bitmode proposal scalar set_atomic swap_mem sys_var utils vec_binary vec_binary_scalar vec_brcb
  vec_cmpsel vec_createvecindex vec_duplicate vec_gather vec_gather_mask vec_mulcast vec_reduce vec_scatter
  vec_ternary_scalar vec_transpose vec_unary vec_vconv vec_bilinearinterpolation vec_vpadding)
list(TRANSFORM operator_families REPLACE ".+" "kernel_operator_\\0_intf")
set(register_families addrreg common copy datacopy gather_mask histograms maskreg membar pack struct vec_arange
  vec_binary vec_binary_scalar vec_cmpsel vec_duplicate vec_fused vec_interleave vec_reduce vec_ternary_scalar vec_unary
  vec_vconv)
list(TRANSFORM register_families REPLACE ".+" "reg_compute/kernel_reg_compute_\\0_intf")
set(struct_families aipp binary brcb data_copy fixpipe gather mm proposal transpose unary vdeq)
list(TRANSFORM struct_families PREPEND kernel_struct_)

foreach(name ${operator_families} ${struct_families} kernel_base_types kernel_basic_intf kernel_common kernel_cube_intf
        kernel_operator_intf kernel_prof_trace_intf kernel_tensor kernel_tpipe kernel_type kernel_vec_intf
        ${register_families} reg_compute/kernel_reg_compute_intf reg_compute/kernel_reg_compute_utils
        kernel_operator_layout kernel_operator_tensor_trait core_mng/roc/kernel_operator_group_barrier_intf)
  alias_headers(kernel_operator.h ${name} basic_api/${name})
endforeach()
alias_headers(kernel_operator.h micro_api/kernel_micro_intf kernel_event kernel_log kernel_macros kernel_utils
  impl/dav_c220/kernel_operator_reg_others_impl utils/debug/asc_assert utils/debug/asc_dump utils/debug/asc_printf)

foreach(name algorithm cmath tuple type_traits utility)
  alias_headers(ascendc/std.h std/${name} utils/std/${name} lib/std/${name} include/utils/std/${name})
endforeach()

# AscendC::Te includes some of these by their paths in the vendor's repository.
foreach(name algorithm/max algorithm/min cmath/abs cmath/ceil_align cmath/ceil_division cmath/divide cmath/sqrt)
  alias_headers(ascendc/std.h impl/utils/std/${name})
endforeach()
foreach(name conditional decay enable_if integral_constant is_base_of is_const is_constant is_convertible
        is_floating_point is_integral is_one_of is_same is_tuple remove_cv remove_cvref remove_reference)
  alias_headers(ascendc/std.h impl/utils/std/type_traits/${name})
endforeach()
foreach(folder utils include/utils)
  alias_headers(ascendc/system.h ${folder}/base/sys_constants ${folder}/base/sys_macros)
  alias_headers(ascendc/position.h ${folder}/common_types)
endforeach()

foreach(name atomic cache_ctrl cube_compute cube_datamove misc scalar_compute sync sys_var vector_compute
        vector_datamove)
  alias_headers(c_api/asc_simd.h c_api/${name}/${name})
endforeach()
alias_headers(c_api/asc_simd.h include/c_api/asc_simd c_api/utils_intf c_api/utils/enum c_api/utils/union
  c_api/reg_compute/reg_convert c_api/reg_compute/reg_load c_api/reg_compute/reg_store c_api/reg_compute/reg_vector)

foreach(folder lib lib/matmul lib/matrix/matmul adv_api/matmul matmul)
  alias_headers(ascendc/matmul/matmul.h ${folder}/matmul_intf ${folder}/matmul ${folder}/matmul_client
    ${folder}/matmul_config ${folder}/constant_tiling ${folder}/tiling)
  alias_headers(ascendc/matmul/host_tiling.h ${folder}/matmul_tiling ${folder}/matmul_tiling_base ${folder}/bmm_tiling)
endforeach()

alias_headers(ascendc/template_arguments.h ascendc/host_api/tiling/template_argument tiling/template_argument
  utils/tiling/template_argument)
alias_headers(acl/acl.h acl/acl_base acl/acl_rt)
alias_headers(runtime/rt.h runtime/rt_ffts)
alias_headers(tikicpulib.h cpu_debug_launch)
alias_headers(tiling/platform/platform_ascendc.h platform/platform_ascendc
  utils/tiling/platform/platform_ascendc)
alias_headers(ascsim/host_numbers.h opdev/bfloat16 opdev/fp16_t)

foreach(name asc_simt asc_bf16 asc_fp16 asc_fp8 common_functions device_atomic_functions device_functions
        device_sync_functions device_types device_warp_functions math_functions)
  alias_headers(ascendc/simt/simt.h simt_api/${name})
endforeach()
foreach(family "" atomic_ bessel_ cast_ cmp_ common_ math_ print_ transcendental_ warp_level_)
  alias_headers(kernel_operator.h simt_api/cpp/kernel_simt_${family}intf)
endforeach()
alias_headers(kernel_operator.h simt_api/cpp/kernel_simt_utils)
alias_headers(ascendc/simt/math/constants.h simt_api/math_constants)
alias_headers(ascendc/simt/math/vector_types.h simt_api/vector_functions)
