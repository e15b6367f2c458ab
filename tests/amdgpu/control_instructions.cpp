// Branches, calls, barriers and waits.

#include "amdgpu/table.hpp"

namespace amdgpu {
namespace {

template <class Condition>
void add_branch(Table& table, const std::string& name, Condition) {
  table.add(name, [](Wave& wave, const Instruction& instruction) {
    if (Condition{}(wave)) wave.pc += 4 * I64{static_cast<I16>(instruction.operands[0].integer)};
  });
}

}  // namespace

void do_nothing(Wave& /*wave*/, const Instruction& /*instruction*/) {}

void add_control_instructions(Table& table) {
  table.add(
      "s_nop v_nop s_clause s_delay_alu s_sleep s_setprio s_sendmsg s_set_inst_prefetch_distance "
      "s_waitcnt s_waitcnt_vscnt s_waitcnt_depctr s_wait_alu s_wait_kmcnt s_wait_dscnt "
      "s_wait_loadcnt s_wait_storecnt s_wait_loadcnt_dscnt s_wait_storecnt_dscnt s_wait_samplecnt "
      "s_wait_bvhcnt s_wait_expcnt buffer_wbl2 buffer_inv buffer_invl2 buffer_wbinvl1 "
      "buffer_wbinvl1_vol buffer_gl0_inv buffer_gl1_inv global_inv global_wb",
      do_nothing);

  // gfx12 splits a barrier in two. A wave stops at its wait, and not at its signal.
  table.add("s_barrier_signal", do_nothing);
  table.add("s_barrier s_barrier_wait",
            [](Wave& wave, const Instruction&) { wave.state = Wave::State::at_barrier; });
  table.add("s_endpgm", [](Wave& wave, const Instruction&) { wave.state = Wave::State::ended; });
  table.add("s_trap", [](Wave&, const Instruction&) { throw Fault("the kernel has aborted"); });

  add_branch(table, "s_branch", [](const Wave&) { return true; });
  add_branch(table, "s_cbranch_scc0", [](const Wave& wave) { return !wave.scc; });
  add_branch(table, "s_cbranch_scc1", [](const Wave& wave) { return wave.scc; });
  add_branch(table, "s_cbranch_vccz", [](const Wave& wave) { return wave.mask(vcc) == 0; });
  add_branch(table, "s_cbranch_vccnz", [](const Wave& wave) { return wave.mask(vcc) != 0; });
  add_branch(table, "s_cbranch_execz", [](const Wave& wave) { return wave.active() == 0; });
  add_branch(table, "s_cbranch_execnz", [](const Wave& wave) { return wave.active() != 0; });

  table.add("s_getpc_b64", [](Wave& wave, const Instruction& instruction) {
    write_scalar(wave, instruction.operands[0], wave.pc);
  });
  table.add("s_setpc_b64", [](Wave& wave, const Instruction& instruction) {
    wave.pc = scalar_pair(wave, instruction.operands[0]);
  });
  table.add("s_swappc_b64", [](Wave& wave, const Instruction& instruction) {
    const U64 target = scalar_pair(wave, instruction.operands[1]);
    write_scalar(wave, instruction.operands[0], std::exchange(wave.pc, target));
  });
}

}  // namespace amdgpu
