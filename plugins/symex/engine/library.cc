#include "engine/library.h"

#include <algorithm>

#include "engine/access.h"
#include "engine/faults.h"
#include "engine/libm.h"
#include "engine/memory.h"
#include "engine/pointers.h"
#include "engine/routine.h"

namespace seacoral::symex {
namespace {

using Result = Routine::Result;

constexpr uint64_t kModestSize = 1 << 20;

Result Done(bool completed) { return completed ? Result(Value()) : std::nullopt; }

Result Ended(Run* run, const Ending& ending) {
  run->End(ending);
  return std::nullopt;
}

Result Int(Run* run, Term value) { return Value{run->terms.Resize(value, 32), 0}; }

// A library call may set errno even when it succeeds.
void ChangeErrno(Run* run) { WriteErrno(run, run->AnyValue(32)); }

// Whether the test's inputs say that the next allocation fails.
Term IsToFail(Run* run) {
  Terms& terms = run->terms;
  const auto& globals = run->world.unit.model.globals;
  const auto found = std::ranges::find(globals, Global::kAllocation, &Global::role);
  if (found == globals.end()) return terms.Bool(false);
  const ObjectId plan = run->world.code.globals[found - globals.begin()];
  const Term first = terms.Resize(ReadCell(&run->world, &run->state, plan, 0).bits, 32);
  const Term more = terms.Resize(ReadCell(&run->world, &run->state, plan, 1).bits, 32);
  return terms.And(
      terms.Not(terms.IsZero(first)),
      terms.Ule(terms.Sub(terms.Constant(run->state.allocations + 1, 32), first), more));
}

Result Allocation(Run* run, Term size, Term is_too_large, bool is_zeroed) {
  Terms& terms = run->terms;
  const Term impossible = run->Number(uint64_t{1} << (run->pointer_size() == 4 ? 31U : 47U));
  Term fails = terms.Or(is_too_large, terms.Ule(impossible, size));
  if (run->state.phase == SC_CALL) {
    // Numbered only once the choice is made, so that the other side asks about the same variable.
    fails = terms.Or(terms.Or(fails, IsToFail(run)),
                     run->Unlike(terms.Bool(false), "allocations to fail by turns"));
    --run->state.unknowns;
  }
  const bool failed = run->Decide(fails);
  ++run->state.unknowns;
  if (run->state.phase == SC_CALL) ++run->state.allocations;
  if (failed) {
    ChangeErrno(run);
    return Value{run->Number(0), 0};
  }
  WriteErrno(run, run->Unlike(ReadErrno(run), "a successful allocation to set errno"));
  if (!size->is_constant()) run->state.wishes.push_back(terms.Ule(size, run->Number(kModestSize)));
  return Value{run->Number(0),
               Allocate(&run->state, {.size = size,
                                      .on_heap = true,
                                      .fill = is_zeroed ? terms.Constant(0, 8) : nullptr})};
}

Result Malloc(Run* run, const Arguments& arguments) {
  return Allocation(run, arguments.back().bits, run->terms.Bool(false), false);
}

Result Calloc(Run* run, const Arguments& arguments) {
  return Allocation(run, run->terms.Binary(Op::kMul, arguments[0].bits, arguments[1].bits),
                    run->terms.Binary(Op::kUMulOverflows, arguments[0].bits, arguments[1].bits),
                    true);
}

// The block that free may be given this pointer for; 0 for NULL.
std::optional<ObjectId> BlockToFree(Run* run, Value pointer) {
  const std::optional<Value> place = Resolve(run, pointer, Use::kFollow);
  if (!place.has_value()) return std::nullopt;
  if (place->object == 0) {
    if (!run->Require(run->terms.IsZero(place->bits),
                      run->Cut("freeing an address that is not known")))
      return std::nullopt;
    return 0;
  }
  const Input* input = run->world.inputs.Find(place->object);
  const Block* block = BlockOf(run->state, place->object);
  const bool on_heap =
      input != nullptr ? input->kind == Input::Kind::kPointee : block != nullptr && block->on_heap;
  if (!run->Require(run->terms.Bool(on_heap && IsLive(run->state, place->object)), run->Fault()))
    return std::nullopt;
  // An input pointer may point into the middle of its block.
  Ending inside = input != nullptr
                      ? run->Cut("freeing a pointer derived from `" + input->name + "'")
                      : run->Fault();
  inside.may_be_finding = true;
  if (!run->Require(run->terms.IsZero(place->bits), inside)) return std::nullopt;
  return place->object;
}

void Release(Run* run, ObjectId object) {
  if (object == 0) return;
  Block& block = Own(run->state.blocks[object]);
  block.is_freed = true;
  block.pages.clear();
}

Result Free(Run* run, const Arguments& arguments) {
  const std::optional<ObjectId> object = BlockToFree(run, arguments[0]);
  if (object.has_value()) Release(run, *object);
  return Done(object.has_value());
}

Result Realloc(Run* run, const Arguments& arguments) {
  Terms& terms = run->terms;
  const Term size = arguments[1].bits;
  const std::optional<ObjectId> old = BlockToFree(run, arguments[0]);
  if (!old.has_value()) return std::nullopt;
  if (*old == 0) return Malloc(run, arguments);
  const Term old_size = SizeOf(run, *old);
  if (old_size == nullptr) return Ended(run, run->Cut("realloc of an input string"));
  const Input* input = run->world.inputs.Find(*old);
  if (input != nullptr && !input->pointer->length.has_value())
    run->Doubt("realloc of an input whose size nobody stated");
  if (run->Decide(terms.IsZero(size))) {
    run->Doubt("realloc to size zero");
    Release(run, *old);
    return Value{run->Number(0), 0};
  }
  const Term kept = run->Decide(terms.Ult(size, old_size)) ? size : old_size;
  if (!Check(run, {run->Number(0), *old}, kept, Direction::kRead).has_value()) return std::nullopt;
  const uint64_t count = run->Enumerate(kept);
  if (count > kModestSize) return Ended(run, run->Cut("a copy of more than a megabyte"));
  const Result fresh = Malloc(run, arguments);
  if (!fresh.has_value() || fresh->object == 0) return fresh;
  WriteCells(&run->state, fresh->object, 0, ReadCells(&run->world, &run->state, *old, 0, count));
  Release(run, *old);
  return fresh;
}

template <bool kMayOverlap>
Result CopyMemory(Run* run, const Arguments& arguments) {
  if (!Copy(run, arguments[0], arguments[1], run->terms.Resize(arguments[2].bits, 64), kMayOverlap))
    return std::nullopt;
  return arguments[0];
}

Result SetMemory(Run* run, const Arguments& arguments) {
  if (!Fill(run, arguments[0], run->terms.Resize(arguments[1].bits, 8),
            run->terms.Resize(arguments[2].bits, 64))) {
    return std::nullopt;
  }
  return arguments[0];
}

Result Exit(Run* run, const Arguments& /*arguments*/) {
  return Ended(run,
               {.kind = run->state.phase == SC_CALL ? Ending::Kind::kClean : Ending::Kind::kFault});
}

Result Abort(Run* run, const Arguments& /*arguments*/) { return Ended(run, run->Fault()); }

Result Assume(Run* run, const Arguments& arguments) {
  return Done(run->Assume(run->terms.Not(run->terms.IsZero(arguments[0].bits))));
}

Result Assert(Run* run, const Arguments& arguments) {
  return Done(run->Require(run->terms.Not(run->terms.IsZero(arguments[0].bits)), run->Fault()));
}

// Evaluating a skipped condition has no effect but to meet labels, so these guards may say yes
// wherever the condition might be harmless.
Result IsWithin(Run* run, const Arguments& arguments) {
  const std::optional<Value> base = Resolve(run, arguments[0], Use::kInspect);
  if (!base.has_value()) return std::nullopt;
  const Term step = run->terms.Binary(Op::kMul, arguments[1].bits, arguments[2].bits);
  const Term wraps = run->terms.Binary(Op::kSMulOverflows, arguments[1].bits, arguments[2].bits);
  const Term inside =
      IsInside(run, {run->terms.Add(base->bits, step), base->object}, run->Number(0));
  return Int(run, run->terms.And(inside, run->terms.Not(wraps)));
}

Result IsSet(Run* run, const Arguments& arguments) {
  const std::optional<Value> base = Resolve(run, arguments[0], Use::kInspect);
  if (!base.has_value()) return std::nullopt;
  const Value place = {run->terms.Add(base->bits, arguments[1].bits), base->object};
  const Term inside = IsInside(run, place, arguments[2].bits);
  const bool is_unset =
      !inside->is_false() && place.object >= kFirstAllocated && place.bits->is_constant() &&
      run->state.blocks.at(place.object)->fill == nullptr &&
      WrittenCell(run->state, place.object, absl::Uint128Low64(place.bits->least)) == nullptr;
  return Int(run, is_unset ? run->terms.Bool(false) : inside);
}

Result MustBeReadable(Run* run, const Arguments& arguments) {
  return Done(run->Decide(run->terms.IsZero(arguments[1].bits)) ||
              Check(run, arguments[0], arguments[1].bits, Direction::kRead).has_value());
}

Result Order(Run* run, const Arguments& arguments) {
  Terms& terms = run->terms;
  const Term difference = arguments[0].bits;
  const Term zero = terms.Like(difference, 0);
  const Term extra =
      run->Unlike(terms.Constant(0, 30), "a particular result of a library comparison");
  const Term magnitude = terms.Add(terms.Resize(extra, 32), terms.Like(zero, 1));
  const Term unequal =
      terms.Ite(terms.Slt(difference, zero), terms.Sub(zero, magnitude), magnitude);
  return Value{terms.Ite(terms.IsZero(difference), zero, unequal), 0};
}

Result Unspecified(Run* run, const Arguments& arguments) {
  constexpr uint64_t kMostBytes = 4096;  // Each one is a variable for the solver.
  const std::optional<Value> place = Check(run, arguments[0], arguments[1].bits, Direction::kWrite);
  if (!place.has_value()) return std::nullopt;
  const uint64_t size = run->Enumerate(arguments[1].bits);
  if (size > kMostBytes) {
    run->Doubt("an initializer that may leave out so many bytes");
  } else {
    MakeUnspecified(&run->world, &run->state, place->object, run->Enumerate(place->bits), size);
  }
  return Value();
}

Result Unset(Run* run, const Arguments& arguments) {
  Block& block = Own(run->state.blocks[arguments[0].object]);
  block.pages.clear();
  block.fill = nullptr;
  return Value();
}

Result InAnyLocale(Run* run, const Arguments& arguments) {
  Terms& terms = run->terms;
  const Term open_bits = arguments[1].bits;
  if (run->world.unit.keeps_c_locale || open_bits->is_false()) return arguments[0];
  const Term change = run->Unlike(terms.Like(open_bits, 0), "another locale than \"C\"");
  return Value{terms.Binary(Op::kXor, arguments[0].bits, terms.Binary(Op::kAnd, change, open_bits)),
               0};
}

Result NeedsCLocale(Run* run, const Arguments& arguments) {
  if (run->world.unit.keeps_c_locale) return Value();
  run->MayEnd(run->terms.Not(run->terms.IsZero(arguments[0].bits)),
              run->Cut("what another locale than \"C\" may do",
                       "if the sources are the whole program, set project.closed = true"));
  return Value();
}

Result CopyVolatile(Run* run, const Arguments& /*arguments*/) {
  run->Doubt("a volatile struct or union that is passed by value");
  return Value();
}

Result IsRegister(Run* run, const Arguments& arguments) {
  const std::optional<Value> place = Resolve(run, arguments[0], Use::kFollow);
  if (!place.has_value()) return std::nullopt;
  Terms& terms = run->terms;
  const Term least = arguments[1].bits;
  const Term is_low =
      terms.Ult(terms.Sub(place->bits, least), terms.Sub(run->Number(uint64_t{1} << 32U), least));
  return Int(run, terms.Bool(place->object == 0 && run->Decide(is_low)));
}

Result GiveUp(Run* run, const Arguments& /*arguments*/) {
  return Ended(run, run->Cut("so long a wait"));
}

Result ErrnoLocation(Run* run, const Arguments& /*arguments*/) {
  return Value{run->Number(0), kErrno};
}

bool IsActive(const State& state, const Landing& landing) {
  return landing.depth <= state.frames.size() &&
         state.frames[landing.depth - 1]->serial == landing.frame->serial;
}

// The buffer gets a mark of the place, since code may copy it and jump through the copy.
Result SetJump(Run* run, const Arguments& arguments) {
  State& state = run->state;
  const uint64_t mark = state.steps;
  if (!Store(run, arguments[0], {run->Number(mark), 0})) return std::nullopt;
  std::erase_if(state.landings, [&](const Landing& old) { return !IsActive(state, old); });
  state.landings.push_back({mark, state.frames.size(), state.frames.back()});
  return Value{run->terms.Constant(0, 32), 0};
}

Result LongJump(Run* run, const Arguments& arguments) {
  const std::optional<Value> mark = Load(run, arguments[0], 64, false);
  if (!mark.has_value()) return std::nullopt;
  State& state = run->state;
  const auto landing = std::ranges::find_if(state.landings, [&](const Landing& candidate) {
    return *mark == Value{run->Number(candidate.mark), 0} && IsActive(state, candidate);
  });
  if (landing == state.landings.end())
    return Ended(run, run->Cut("a longjmp to a place that is not known"));
  for (; state.frames.size() > landing->depth; state.frames.pop_back()) {
    for (const ObjectId local : state.frames.back()->locals) state.blocks.erase(local);
  }
  Frame& frame = Own(state.frames.back());
  const Term value = arguments[1].bits;
  frame.registers = landing->frame->registers;
  frame.registers[run->world.code.instructions[landing->frame->pc].result] = {
      run->terms.Ite(run->terms.IsZero(value), run->terms.Like(value, 1), value), 0};
  frame.pc = landing->frame->pc + 1;
  return std::nullopt;
}

// x86-64's va_list, with its register areas used up, so that every argument comes from the stack.
constexpr uint64_t kVaListSize = 24;

Result StartVariadic(Run* run, const Arguments& arguments) {
  // In a 32-bit process it is a pointer to the next argument.
  if (run->pointer_size() == 4)
    return Done(Store(run, arguments[0], {run->terms.Constant(0, 32), run->frame().variadic}));
#ifdef __x86_64__
  constexpr uint64_t kRegistersUsed = uint64_t{176} << 32U | 48U;
  const std::optional<Value> list =
      Check(run, arguments[0], run->Number(kVaListSize), Direction::kWrite);
  if (!list.has_value()) return std::nullopt;
  const uint64_t offset = run->Enumerate(list->bits);
  WriteValue(&run->world, &run->state, list->object, offset, {run->Number(kRegistersUsed), 0});
  WriteValue(&run->world, &run->state, list->object, offset + 8,
             {run->Number(0), run->frame().variadic});
  return Value();
#else
  return Ended(run, run->Cut("variadic arguments on this processor"));
#endif
}

Result CopyVariadic(Run* run, const Arguments& arguments) {
  return Done(Copy(run, arguments[0], arguments[1],
                   run->Number(run->pointer_size() == 4 ? 4 : kVaListSize), true));
}

Result Output(Run* run, const Arguments& /*arguments*/) {
  ChangeErrno(run);
  return Value{run->AnyValue(run->instruction().widths.empty() ? 32 : run->instruction().widths[0]),
               0};
}

// Printing changes nothing that the code can see, unless the format has %n.
template <size_t kFormat>
Result Print(Run* run, const Arguments& arguments) {
  const ObjectId id = arguments[kFormat].object;
  const Static* format = id != 0 && id < kFirstInput ? &run->world.code.object(id) : nullptr;
  bool writes = format == nullptr || !format->is_constant || !format->is_known;
  for (size_t at = 0; !writes && (at = format->bytes.find('%', at)) != std::string::npos; ++at) {
    at = std::min(format->bytes.find_first_not_of("0123456789$#-+ '.*hlLqjzZtI", at + 1),
                  format->bytes.size());
    writes = format->bytes[at] == 'n';
  }
  if (writes) run->Doubt("printing with a format that is not known");
  return Output(run, arguments);
}

Result IsSame(Run* run, const Arguments& arguments) {
  const bool is_same =
      arguments[0].bits == arguments[1].bits && arguments[0].object == arguments[1].object;
  return Int(run, run->terms.Constant(is_same ? 1 : 0, 1));
}

Result Random(Run* run, const Arguments& /*arguments*/) { return Int(run, run->AnyValue(31)); }
Result Nothing(Run* /*run*/, const Arguments& /*arguments*/) { return Value(); }

const Routines& Models() {
  static const Routines models = {{"malloc", {Malloc, "l"}},
                                  {"aligned_alloc", {Malloc, "ll"}},
                                  {"calloc", {Calloc, "ll"}},
                                  {"realloc", {Realloc, "pl"}},
                                  {"free", {Free, "p"}},
                                  {"memcpy", {CopyMemory<false>, "ppn"}},
                                  {"memmove", {CopyMemory<true>, "ppn"}},
                                  {"memset", {SetMemory, "pnn"}},
                                  {"exit", {Exit, ""}},
                                  {"_exit", {Exit, ""}},
                                  {"_Exit", {Exit, ""}},
                                  {"abort", {Abort, ""}},
                                  {"__assert_fail", {Abort, ""}},
                                  {"sc_assume_hook", {Assume, "i"}},
                                  {"sc_assert_hook", {Assert, "i"}},
                                  {"sc_symex_is_same", {IsSame, ""}},
                                  {"sc_symex_within", {IsWithin, "pll"}},
                                  {"sc_symex_is_set", {IsSet, "pll"}},
                                  {"sc_symex_may_fault", {MayFault, "pllllli"}},
                                  {"sc_symex_enter_scope", {EnterScope, "p"}},
                                  {"sc_symex_leave_scope", {LeaveScope, "p"}},
                                  {"sc_symex_readable", {MustBeReadable, "pl"}},
                                  {"sc_symex_copies_volatile", {CopyVolatile, ""}},
                                  {"sc_symex_is_register", {IsRegister, "pl"}},
                                  {"sc_symex_give_up", {GiveUp, ""}},
                                  {"sc_symex_order", {Order, "i"}},
                                  {"sc_symex_in_any_locale", {InAnyLocale, "ii"}},
                                  {"sc_symex_long_in_any_locale", {InAnyLocale, "ll"}},
                                  {"sc_symex_needs_c_locale", {NeedsCLocale, "i"}},
                                  {"sc_unspecified", {Unspecified, "pl"}},
                                  {"sc_unset", {Unset, "p"}},
                                  {"__errno_location", {ErrnoLocation, ""}},
                                  {"setjmp", {SetJump, "p"}},
                                  {"_setjmp", {SetJump, "p"}},
                                  {"__sigsetjmp", {SetJump, "p"}},
                                  {"longjmp", {LongJump, "pi"}},
                                  {"_longjmp", {LongJump, "pi"}},
                                  {"siglongjmp", {LongJump, "pi"}},
                                  {"va_start", {StartVariadic, "p"}},
                                  {"va_copy", {CopyVariadic, "pp"}},
                                  {"printf", {Print<0>, "p"}},
                                  {"fprintf", {Print<1>, "pp"}},
                                  {"puts", {Output, ""}},
                                  {"fputs", {Output, ""}},
                                  {"putchar", {Output, ""}},
                                  {"fputc", {Output, ""}},
                                  {"putc", {Output, ""}},
                                  {"fwrite", {Output, ""}},
                                  {"fflush", {Output, ""}},
                                  {"perror", {Output, ""}},
                                  {"rand", {Random, ""}},
                                  {"srand", {Nothing, ""}}};
  return models;
}

const Routine* FindModel(const std::string& name) {
  for (const Routines* models : {&Models(), &MathModels()}) {
    if (const auto found = models->find(name); found != models->end()) return &found->second;
  }
  return nullptr;
}

}  // namespace

bool IsLibraryModelled(const std::string& name) { return FindModel(name) != nullptr; }

void StartLibrary(Run* run) {
  Allocate(&run->state, {.size = run->Number(kErrnoSize)});
  const std::string* reason = run->world.variables.Text("it needs errno to be set before the call");
  WriteValue(&run->world, &run->state, kErrno, 0,
             {run->world.variables.Unlike(run->terms.Constant(0, 32), kErrno, 0, reason), 0});
}

std::optional<std::vector<Value>> CallLibrary(Run* run, const std::string& name,
                                              const Arguments& arguments) {
  const std::vector<uint8_t>& widths = run->instruction().widths;
  std::vector<Value> results;
  if (const Routine* model = FindModel(name)) {
    Arguments conformed = arguments;
    const std::optional<bool> fits = Conform(run, model->parameters, &conformed);
    const Result result =
        fits.value_or(false) ? model->call(run, conformed) : Done(fits.has_value());
    if (!result.has_value()) return std::nullopt;
    if (fits.value_or(false) && widths.empty()) return results;
    if (widths.size() == 1 && result->bits != nullptr && result->bits->width == widths[0])
      return Arguments{*result};
  }
  constexpr std::string_view kStub = "sc_own_stub_";
  const bool is_stub = name.starts_with(kStub);
  const bool may_be_stubbed =
      !name.starts_with("sc_") && !name.starts_with("__") && name.find('.') == std::string::npos;
  // One model serves several functions of libc, so the user may have called another.
  const bool is_in_model = run->IsInModel();
  run->Doubt("a call of `" + name.substr(is_stub ? kStub.size() : 0) +
                 (is_in_model ? "' or the like" : "'"),
             may_be_stubbed && !is_in_model
                 ? "if it depends on what that call gives, set project.stubs = [\"" + name + "\"]"
                 : "");
  if (!is_stub) ChangeErrno(run);
  results.reserve(widths.size());
  for (const uint8_t width : widths) results.push_back({run->AnyValue(width), 0});
  return results;
}

}  // namespace seacoral::symex
