// The link that brings friends here. A host also decides here who else can come.
#pragma once

#include "client/screens/match/session.hpp"

namespace fracas::screens {

class InvitePage {
 public:
  explicit InvitePage(Session& session) : session_(session) {}

  // Returns whether the page stays.
  bool draw(Link& link);

 private:
  void draw_link(const std::string& link);

  Session& session_;
  Instant next_question_at_;
  std::string copied_;
};

}  // namespace fracas::screens
