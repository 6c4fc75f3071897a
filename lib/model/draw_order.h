#ifndef SEACORAL_MODEL_DRAW_ORDER_H_
#define SEACORAL_MODEL_DRAW_ORDER_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "seacoral/model/walk.h"

namespace seacoral {

// One test in this many may depart from likely lengths.
inline constexpr uint32_t kDepartureOdds = 8;

// The order in which the inputs of a test are drawn, which is also the order of its flat form. The
// harness is this walk written out as C, and the flat codec is this walk carried out. Each supplies
// the draws below, which mean what their namesakes in seacoral/plugin/draw.h do.
class DrawOrder : public Walk {
 public:
  using Walk::Walk;

 protected:
  using Then = absl::FunctionRef<void()>;

  void DrawInputs();
  // `type` is that of `whole`, with its likely length if the test follows that.
  void DrawElements(const Part& whole, const Type& type, uint64_t count);

  // Chooses which of these likely lengths the test does not follow.
  virtual void DrawDepartures(const std::vector<uint32_t>& lengths) = 0;
  virtual void IfDeparts(uint32_t length, Then departing, Then following) = 0;
  // Lets later pointers point into the global.
  virtual void AddTarget(const Global& global) = 0;
  // These two visit the variable, unless the set-up builds it or it keeps its initializer.
  virtual void DrawParameter(uint32_t index) = 0;
  virtual void DrawGlobal(uint32_t index) = 0;

  virtual void DrawScalar(const Part& part) = 0;
  virtual void DrawScalars(const Part& whole, uint64_t count, bool is_text) = 0;
  virtual void DrawEachElement(const Part& whole, uint64_t count) = 0;
  virtual void DrawSize(const Part& part, uint32_t length) = 0;
  virtual void DrawFunction(const Part& part) = 0;
  virtual void DrawPlace(const Part& part) = 0;
  // Calls DrawElements if the pointer gets a block of its own that is not blank.
  virtual void DrawPointer(const Part& part, const Type& type, bool follows) = 0;
  virtual void DrawMember(const Part& record, const Type::Field& field) {
    Visit(record.Member(field));
  }
  // Chooses a member, and calls DrawMember for it.
  virtual void DrawUnion(const Part& part) = 0;
  // Gives the record's own lengths new values, which last while `members` are drawn.
  virtual void WithOwnLengths(const Type& record, Then members) = 0;
  // For a leaf that tests cannot set.
  virtual void LeaveZero(const Part& /*part*/) {}

 private:
  void VisitLeaf(const Part& part) final;
  void VisitRecord(const Part& part) final;
  void VisitElements(const Part& whole, uint64_t count) final;
};

}  // namespace seacoral

#endif  // SEACORAL_MODEL_DRAW_ORDER_H_
