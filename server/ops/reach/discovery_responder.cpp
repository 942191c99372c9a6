#include "server/ops/reach/discovery_responder.hpp"

#include <cassert>

namespace fracas {

void DiscoveryResponder::answer_waiting(const std::function<std::string()>& advert) {
  constexpr std::size_t most_questions_per_turn = 256;
  std::vector<Address> askers;
  reader_.drain(socket_, most_questions_per_turn,
                [&](const AddressPair& addresses, std::string_view bytes) {
                  if (bytes == discovery_question()) askers.push_back(addresses.remote);
                });
  if (askers.empty()) return;
  const std::vector<OwnAddress> networks = own_addresses();
  const std::string answer = advert();
  assert(answer.size() <= discovery_question().size());
  for (const Address& asker : askers) {
    if (is_on_link(asker.ip, networks)) writer_.send(socket_, {asker}, answer);
  }
  writer_.flush();
}

}  // namespace fracas
