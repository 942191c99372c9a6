// ImGui does the editing of a field, unseen. Its text, caret and selection are drawn here, shaped.
#include <algorithm>
#include <cmath>

#include "client/screens/gui/gui.hpp"
#include "client/screens/gui/widgets.hpp"
#include "client/view/wording.hpp"
#include "shared/base/characters.hpp"

namespace fracas::screens {
namespace {

// What a field shows of the text that ImGui holds. Offsets are bytes of that text.
class FieldLine {
 public:
  FieldLine(std::string_view held, bool is_secret) {
    std::string words;
    stops_.emplace_back();
    for (const std::string_view character : characters_of(held)) {
      words += is_secret ? "•" : Gui::current().stand_ins().widen(character);
      stops_.push_back({stops_.back().held + character.size(), words.size()});
    }
    shown_ = isolated(words);
    for (Stop& stop : stops_) stop.shown += (shown_.size() - words.size()) / 2;
  }

  const std::string& shown() const { return shown_; }

  float caret_at(std::size_t offset) const { return shaped().caret_at(shown_at(offset), size()); }

  std::size_t offset_at(float x) const {
    const view::ShapedText& text = shaped();
    const auto distance = [&](Stop stop) {
      return std::abs(text.caret_at(stop.shown, size()) - x);
    };
    return std::ranges::min(stops_, {}, distance).held;
  }

  // In mixed directions a selection falls into several pieces, so it is marked glyph by glyph.
  void mark(Rect line, std::size_t from, std::size_t to) const {
    const view::TextRange selected{shown_at(std::min(from, to)), shown_at(std::max(from, to))};
    for (const view::ShapedGlyph& glyph : shaped().glyphs()) {
      line.max.x = line.min.x + glyph.advance_at(size());
      if (selected.contains(glyph.source)) fill(line, theme::raised, 0);
      line.min.x = line.max.x;
    }
  }

 private:
  // A place between two characters.
  struct Stop {
    std::size_t held = 0;
    std::size_t shown = 0;
  };

  static int size() { return static_cast<int>(Gui::current().fonts().letter_size(TextSize::body)); }
  const view::ShapedText& shaped() const {
    return Gui::current().fonts().lettering().shape(shown_);
  }

  std::size_t shown_at(std::size_t offset) const {
    const auto stop = std::ranges::lower_bound(stops_, offset, {}, &Stop::held);
    return stop == stops_.end() ? stops_.back().shown : stop->shown;
  }

  std::string shown_;
  std::vector<Stop> stops_;
};

// One field for one frame.
class Field {
 public:
  Field(const FieldLook& look, std::size_t most_bytes, float width)
      : look_(look),
        most_bytes_(most_bytes),
        memory_(*ImGui::GetStateStorage()),
        scroll_key_(ImGui::GetID("scroll")),
        anchor_key_(ImGui::GetID("anchor")) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    inside_ = {{corner.x + padding.x, corner.y + padding.y},
               {corner.x + width - padding.x, corner.y + ImGui::GetFrameHeight() - padding.y}};
  }

  // ImGui calls it while the field is being edited.
  static int follow(ImGuiInputTextCallbackData* edit) {
    Field& field = *static_cast<Field*>(edit->UserData);
    field.keep_to_length(*edit);
    field.follow_mouse(*edit);
    field.caret_ = static_cast<std::size_t>(edit->CursorPos);
    field.selection_ = {static_cast<std::size_t>(edit->SelectionStart),
                        static_cast<std::size_t>(edit->SelectionEnd)};
    return 0;
  }

  void draw(std::string_view held) {
    const FieldLine line{held, look_.secret};
    const float width = measure(line.shown(), TextSize::body).x;
    const float caret = caret_ ? line.caret_at(*caret_) : 0;
    float scroll = std::min(memory_.GetFloat(scroll_key_), std::max(width - inside_.width(), 0.F));
    scroll = std::max(std::min(scroll, caret), caret - inside_.width());
    memory_.SetFloat(scroll_key_, scroll);

    const Rect clip = inside_.grown(dp(4));
    ImGui::PushClipRect(clip.min, clip.max, /*intersect_with_current_clip_rect=*/true);
    const float left = inside_.min.x - scroll;
    const Rect whole{{left, inside_.min.y}, {left + width, inside_.max.y}};
    line.mark(whole, selection_.from, selection_.to);
    write_in(whole, line.shown());
    if (held.empty()) write_in(inside_, look_.hint, {.colour = faded(palette::muted, 0.6F)});
    if (caret_) {
      fill({{left + caret - 1, whole.min.y}, {left + caret - 1 + dp(2), whole.max.y}},
           palette::gold, 0);
    }
    ImGui::PopClipRect();
  }

 private:
  // ImGui counts the bytes of stand-ins, which are fewer.
  void keep_to_length(ImGuiInputTextCallbackData& edit) const {
    const StandIns& stand_ins = Gui::current().stand_ins();
    while (edit.CursorPos > 0 && stand_ins.widen(edit.Buf).size() > most_bytes_) {
      const std::string_view before{edit.Buf, static_cast<std::size_t>(edit.CursorPos)};
      const auto last = static_cast<int>(characters_of(before).back().size());
      edit.DeleteChars(edit.CursorPos - last, last);
    }
  }

  // ImGui would go by the widths of its own font.
  void follow_mouse(ImGuiInputTextCallbackData& edit) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      memory_.SetInt(anchor_key_, -1);
      return;
    }
    const float x = io.MousePos.x - inside_.min.x + memory_.GetFloat(scroll_key_);
    const auto place = static_cast<int>(FieldLine{edit.Buf, look_.secret}.offset_at(x));
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      edit.SelectAll();
      edit.CursorPos = edit.BufTextLen;
    } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      memory_.SetInt(anchor_key_, place);
    }
    if (const int anchor = memory_.GetInt(anchor_key_, -1); anchor >= 0) {
      edit.SelectionStart = std::min(anchor, edit.BufTextLen);
      edit.SelectionEnd = edit.CursorPos = place;
    }
  }

  const FieldLook& look_;
  std::size_t most_bytes_;
  ImGuiStorage& memory_;
  ImGuiID scroll_key_;
  ImGuiID anchor_key_;  // where a drag began; -1 for none
  Rect inside_;
  std::optional<std::size_t> caret_;
  view::TextRange selection_{0, 0};
};

}  // namespace

bool text_field(std::string_view name, std::string& text, const FieldLook& look) {
  const IdScope scope{name};
  StandIns& stand_ins = Gui::current().stand_ins();
  const float width = std::max(dp(look.width > 0 ? look.width : width_left()), 1.F);
  const std::size_t most_bytes = std::max(look.max_bytes, text.size());
  Field field{look, most_bytes, width};
  std::string held = stand_ins.narrow(text);
  held.resize(most_bytes + 1);

  ImGui::SetNextItemWidth(width);
  if (look.takes_focus) ImGui::SetKeyboardFocusHere();
  ImGui::InputText("##field", held.data(), held.size(),
                   ImGuiInputTextFlags_CallbackAlways |
                       (look.secret ? ImGuiInputTextFlags_Password : ImGuiInputTextFlags_None),
                   Field::follow, &field);
  if (ImGui::IsItemFocused()) Gui::current().note_focus(ImGui::GetID("##field"), name);
  held.resize(held.find('\0'));
  text = stand_ins.widen(held);

  field.draw(held);
  const sf::Color resting = ImGui::IsItemHovered() ? palette::paper : theme::raised;
  outline({ImGui::GetItemRectMin(), ImGui::GetItemRectMax()},
          ImGui::IsItemActive() ? palette::gold : resting);
  return ImGui::IsItemDeactivated() && ImGui::GetIO().KeysDown[sf::Keyboard::Enter];
}

}  // namespace fracas::screens
