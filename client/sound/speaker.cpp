#include "client/sound/speaker.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <functional>

#include <SDL_audio.h>
#include <SDL_hints.h>
#include <SDL_loadso.h>
#include <fmt/core.h>

#include "shared/base/diagnostics.hpp"

namespace fracas {
namespace {

constexpr Uint16 device_buffer_length = 16 * block_length;  // 11 ms
constexpr std::chrono::seconds device_check_interval{1};

void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                       const char* /*format*/, ...) {}

// ALSA writes a screenful at each failure to open a device, and SDL has no switch for that.
void silence_alsa() {
  using SetHandler = int (*)(decltype(&ignore_alsa_error));
  void* alsa = SDL_LoadObject("libasound.so.2");
  void* set_handler = alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : nullptr;
  if (set_handler) reinterpret_cast<SetHandler>(set_handler)(ignore_alsa_error);
}

// It starts SDL's audio by itself. SDL_InitSubSystem would start the events too, which belong to
// the main thread, and which take over SIGINT and SIGTERM.
class AudioDevice {
 public:
  explicit AudioDevice(Mixer& mixer) : mixer_(mixer) {}
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice() { SDL_AudioQuit(); }

  bool is_playing() const { return SDL_GetAudioDeviceStatus(id_) == SDL_AUDIO_PLAYING; }

  void open() {
    const SDL_AudioSpec format{.freq = mixer_rate,
                               .format = AUDIO_S16SYS,
                               .channels = 2,
                               .samples = device_buffer_length,
                               .callback = fill,
                               .userdata = &mixer_};
    // This closes what was open. A stream that names no device is moved by the system, when the
    // default changes or goes away.
    id_ = SDL_AudioInit(driver_) == 0 ? SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0) : 0;
    if (id_ == 0) return;
    // Were another tried while a sound server restarts, it would take the card from that server.
    driver_ = SDL_GetCurrentAudioDriver();
    diagnostic(Severity::debug, {}, "sound plays through {}", driver_);
    mixer_.stop();  // what was started meanwhile is stale
    SDL_PauseAudioDevice(id_, 0);
  }

 private:
  static void fill(void* mixer, Uint8* bytes, int size) {
    static_cast<Mixer*>(mixer)->mix({reinterpret_cast<std::int16_t*>(bytes),
                                     static_cast<std::size_t>(size) / sizeof(std::int16_t)});
  }

  Mixer& mixer_;
  const char* driver_ = nullptr;  // any, until one has worked
  SDL_AudioDeviceID id_ = 0;
};

}  // namespace

Speaker::Speaker() {
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Fracas");
  silence_alsa();
  std::promise<void> first_try;
  const std::future<void> tried = first_try.get_future();
  keeper_ = std::jthread{std::bind_front(&Speaker::keep_device_open, this), std::move(first_try)};
  tried.wait();
  if (!has_device_) fmt::print(stderr, "There is no audio device, so the game is silent.\n");
}

void Speaker::keep_device_open(const std::stop_token& quitting, std::promise<void> first_try) {
  AudioDevice device{*this};
  const auto check = [&] {
    if (!device.is_playing()) device.open();
    has_device_ = device.is_playing();
  };
  check();
  first_try.set_value();

  std::mutex mutex;
  std::unique_lock lock{mutex};
  std::condition_variable_any alarm;
  const auto is_quitting = [&] { return quitting.stop_requested(); };
  while (!alarm.wait_for(lock, quitting, device_check_interval, is_quitting)) check();
}

}  // namespace fracas
