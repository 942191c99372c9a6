// Makes a lab's router speak as much UPnP as a port mapping takes, and really forward the ports.
#pragma once

#include <map>
#include <mutex>
#include <thread>

#include <httplib.h>

#include "shared/platform/udp.hpp"
#include "tests/support/lab.hpp"

namespace fracas {

class UpnpRouter {
 public:
  struct Mapping {
    std::string target;  // ADDRESS:PORT
    int lease_seconds = 0;
    int requests = 0;
  };
  // By such as "TCP 7460".
  using Mappings = std::map<std::string, Mapping>;

  explicit UpnpRouter(const LabNode& router);
  UpnpRouter(const UpnpRouter&) = delete;
  UpnpRouter& operator=(const UpnpRouter&) = delete;
  ~UpnpRouter() { http_.stop(); }

  [[nodiscard]] Mappings mappings() const;
  void take(const std::string& protocol_and_port);
  bool was_searched_for() const { return was_searched_for_; }

 private:
  void answer_searches(const std::stop_token& stop);
  void obey(const httplib::Request& request, httplib::Response& response);
  void install_rules() const;

  const LabNode& router_;
  mutable std::mutex mutex_;
  Mappings mappings_;
  std::atomic<bool> was_searched_for_ = false;
  UdpSocket searches_;
  httplib::Server http_;
  std::jthread http_thread_;
  std::jthread search_thread_;
};

}  // namespace fracas
