// Qt is not instrumented, and its locks are bare futexes, so ThreadSanitizer would take all that a Worker
// hands over for a race. The linker puts this file in front of the three functions that do so, and it reports
// just the order that each guarantees. It is not instrumented itself.

#include <sanitizer/tsan_interface.h>

#include <QCoreApplication>
#include <QThreadPool>

#define BLOBSCOPE_WRAP(name, symbol, Function) \
  Function real_##name asm("__real_" symbol);  \
  Function name asm("__wrap_" symbol)

using Start = void(QThreadPool*, QRunnable*, int);
using Destroy = void(QThreadPool*);
using Invoke = bool(QObject*, void*, Qt::ConnectionType, qsizetype, const void*, const void*, const void*);
BLOBSCOPE_WRAP(start, "_ZN11QThreadPool5startEP9QRunnablei", Start);
BLOBSCOPE_WRAP(destroy, "_ZN11QThreadPoolD1Ev", Destroy);
// clang-format off: CMake reads each symbol from one line
BLOBSCOPE_WRAP(invoke, "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeExPKPKvPKPKcPKPKNS2_18QMetaTypeInterfaceE", Invoke);
// clang-format on

namespace {

class HandedOver : public QRunnable {
 public:
  HandedOver(QThreadPool* pool, QRunnable* job) : pool_(pool), job_(job) { __tsan_release(job); }

  void run() override {
    __tsan_acquire(job_);
    job_->run();
    delete job_;
    __tsan_release(pool_);
  }

 private:
  QThreadPool* pool_;
  QRunnable* job_;
};

class Deliveries : public QObject {
 public:
  using QObject::QObject;

  bool eventFilter(QObject* receiver, QEvent* event) override {
    if (event->type() == QEvent::MetaCall) __tsan_acquire(receiver);
    return false;
  }
};

void watch_deliveries() { qApp->installEventFilter(new Deliveries(qApp)); }

}  // namespace

Q_COREAPP_STARTUP_FUNCTION(watch_deliveries)

/// A job follows what came before its start.
void start(QThreadPool* pool, QRunnable* job, int priority) {
  real_start(pool, new HandedOver(pool, job), priority);
}

/// A queued call follows what came before it was queued.
bool invoke(QObject* receiver, void* call, Qt::ConnectionType type, qsizetype count, const void* values,
            const void* names, const void* types) {
  __tsan_release(receiver);
  return real_invoke(receiver, call, type, count, values, names, types);
}

/// A pool's end follows its jobs.
void destroy(QThreadPool* pool) {
  real_destroy(pool);
  __tsan_acquire(pool);
}

/// The only suppression: what Qt itself allocates, copies and frees, under those locks.
extern "C" const char* __tsan_default_suppressions() {  // NOLINT(bugprone-reserved-identifier)
  return "called_from_lib:libQt6Core.so\n";
}
