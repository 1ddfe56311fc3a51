"""Times calls of CLBlast, clFFT and OpenCV, and checks their results against NumPy or OpenCV's own CPU code.

For each name on stdin it prints a line of JSON. It runs on Debian's Python, which has the packages.
"""
import ctypes
import json
import signal
import statistics
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

WARM_UP_S, TIMED_S, MIN_RUNS, TIME_LIMIT_S = 1.0, 0.2, 5, 120
ROW_MAJOR, NO_TRANSPOSE = 101, 111
FFT_2D, FFT_OUT_OF_PLACE, FFT_FORWARD = 2, 2, -1

# Imported by name, so that `compare` and the type checker need not have them.
np: Any
cl: Any

Call = tuple[Callable[[], object], float]  # one call and its wait; the first result's error, relative to the largest
size_t, handle, real = ctypes.c_size_t, ctypes.c_void_p, ctypes.c_float


class Device:
    def __init__(self) -> None:
        self.context = cl.create_some_context(interactive=False)
        self.queue = cl.CommandQueue(self.context)
        self.queue_address = ctypes.pointer(handle(self.queue.int_ptr))

    def upload(self, array: Any) -> Any:
        return cl.Buffer(self.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array)

    def checked(self, enqueue: Callable[[], int], result: Any, expected: Any) -> Call:
        def call() -> None:
            check(enqueue())
            self.queue.finish()

        call()
        got = np.empty(expected.shape, expected.dtype)
        cl.enqueue_copy(self.queue, got, result)
        return call, float(np.abs(got - expected).max() / np.abs(expected).max())


device = cache(Device)


def check(status: int) -> None:
    if status:
        sys.exit(f"the library returned {status}")


def floats(*shape: int) -> Any:
    return np.random.default_rng(shape).random(shape, dtype="f") - np.float32(0.5)


def strided(buffer: Any, stride: int) -> tuple[object, ...]:
    return handle(buffer.int_ptr), size_t(0), size_t(stride)


def blas(routine: str, *arguments: object) -> int:
    return int(ctypes.CDLL("libclblast.so.1")[f"CLBlast{routine}"](*arguments, device().queue_address, None))


def sgemm(n: int = 1024) -> Call:
    left, right = floats(2, n, n)
    a, b, c = map(device().upload, (left, right, np.zeros_like(left)))
    return device().checked(lambda: blas("Sgemm", ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, *[size_t(n)] * 3, real(1),
                                         *strided(a, n), *strided(b, n), real(0), *strided(c, n)), c, left @ right)


def sgemv(n: int = 2048) -> Call:
    matrix, vector = floats(n, n), floats(n)
    a, x, y = map(device().upload, (matrix, vector, np.zeros_like(vector)))
    return device().checked(lambda: blas("Sgemv", ROW_MAJOR, NO_TRANSPOSE, size_t(n), size_t(n), real(1),
                                         *strided(a, n), *strided(x, 1), real(0), *strided(y, 1)), y, matrix @ vector)


def saxpy(n: int = 1 << 22) -> Call:
    vector = floats(n)
    x, y = map(device().upload, (vector, vector))
    return device().checked(lambda: blas("Saxpy", size_t(n), real(2), *strided(x, 1), *strided(y, 1)), y, 3 * vector)


def fft(n: int = 512) -> Call:
    library, plan = ctypes.CDLL("libclFFT.so.2"), size_t()
    samples = floats(n, 2 * n).view("F")
    source, target = map(device().upload, (samples, samples))
    check(library.clfftSetup(None))
    check(library.clfftCreateDefaultPlan(ctypes.byref(plan), handle(device().context.int_ptr), FFT_2D,
                                         (size_t * 2)(n, n)))
    check(library.clfftSetResultLocation(plan, FFT_OUT_OF_PLACE))
    return device().checked(lambda: int(library.clfftEnqueueTransform(
        plan, FFT_FORWARD, 1, device().queue_address, 0, None, None, ctypes.byref(handle(source.int_ptr)),
        ctypes.byref(handle(target.int_ptr)), None)), target, np.fft.fft2(samples).astype("F"))


def opencv(channels: int, operation: Callable[[Any, Any, Any], Any]) -> Call:
    cv2 = import_module("cv2")
    if not cv2.ocl.useOpenCL():
        sys.exit("OpenCV does not use the device")
    picture = np.random.default_rng(1).integers(0, 256, (1080, 1920, channels), dtype="B")
    source = cv2.UMat(picture)
    target = operation(cv2, source, None)

    def call() -> None:
        operation(cv2, source, target)
        cv2.ocl.finish()

    # OpenCV's kernels and its CPU code round differently.
    return call, float((np.abs(target.get().astype("f") - operation(cv2, picture, None)) > 8).mean())


CALLS: dict[str, Callable[[], Call]] = {
    "clblast.sgemm": sgemm,
    "clblast.sgemv": sgemv,
    "clblast.saxpy": saxpy,
    "clfft.forward_2d": fft,
    "opencv.GaussianBlur": partial(opencv, 1, lambda cv2, x, to: cv2.GaussianBlur(x, (7, 7), 1.5, dst=to)),
    "opencv.resize": partial(opencv, 3, lambda cv2, x, to: cv2.resize(x, (1280, 720), dst=to)),
    "opencv.cvtColor": partial(opencv, 3, lambda cv2, x, to: cv2.cvtColor(x, cv2.COLOR_BGR2GRAY, dst=to)),
    "opencv.Sobel": partial(opencv, 1, lambda cv2, x, to: cv2.Sobel(x, cv2.CV_16S, 1, 0, dst=to)),
    "opencv.medianBlur": partial(opencv, 1, lambda cv2, x, to: cv2.medianBlur(x, 5, dst=to)),
}


def times_of(call: Callable[[], object], seconds: float, runs: int) -> list[float]:
    times: list[float] = []
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end or len(times) < runs:
        call()
        times.append(time.perf_counter() - start)
    return times


if __name__ == "__main__":
    np, cl = import_module("numpy"), import_module("pyopencl")
    for line in sys.stdin:
        signal.alarm(TIME_LIMIT_S)
        timed_call, error = CALLS[line.strip()]()
        if not error < 1e-3:
            sys.exit(f"the result is wrong, by {error}")
        times_of(timed_call, WARM_UP_S, 1)
        print(json.dumps({"run_ms": statistics.median(times_of(timed_call, TIMED_S, MIN_RUNS)) * 1e3}), flush=True)
        signal.alarm(0)
