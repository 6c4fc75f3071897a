#ifndef SEACORAL_LIB_ENGINE_PASS_CALLBACK_QUEUE_H_
#define SEACORAL_LIB_ENGINE_PASS_CALLBACK_QUEUE_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace seacoral {

// Brings calls from any thread to the one that made it, where a host expects its callbacks.
class CallbackQueue {
 public:
  // Returns once the call has been made, so that a callback that cancels is obeyed at once.
  void Deliver(const std::function<void()>& call) {
    if (std::this_thread::get_id() == home_) return call();
    PendingCall next = {&call};
    std::unique_lock lock(mutex_);
    pending_.push_back(&next);
    changed_.notify_all();
    changed_.wait(lock, [&] { return next.is_made; });
  }

  // Runs `work` on another thread, and makes the calls that come meanwhile. If one throws,
  // `abandon` must make the work end; the exception is passed on when it has.
  void ServeDuring(const std::function<void()>& work, const std::function<void()>& abandon) {
    bool is_done = false;
    std::exception_ptr thrown;
    const std::jthread worker([&] {
      work();
      const std::scoped_lock lock(mutex_);
      is_done = true;
      changed_.notify_all();
    });
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, [&] { return is_done || !pending_.empty(); }), !is_done) {
      PendingCall& next = *pending_.front();
      pending_.pop_front();
      lock.unlock();
      try {
        if (!thrown) (*next.call)();
      } catch (...) {
        thrown = std::current_exception();
        abandon();
      }
      lock.lock();
      next.is_made = true;
      changed_.notify_all();
    }
    lock.unlock();
    if (thrown) std::rethrow_exception(thrown);
  }

 private:
  struct PendingCall {
    const std::function<void()>* call;
    bool is_made = false;
  };

  const std::thread::id home_ = std::this_thread::get_id();
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<PendingCall*> pending_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_PASS_CALLBACK_QUEUE_H_
