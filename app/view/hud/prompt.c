#include "hud/prompt.h"

#include "base/words.h"
#include "ui/widgets.h"

const char *prompt_show(text_prompt *prompt) {
    if (!prompt->is_open)
        return NULL;
    ui_begin(&(ui_panel){"Go to", PANEL_PLATE, {0.5f, 0.3f}, .size.x = 28}, NULL);
    ui_label(GOLD, "Go to");
    field_event event = ui_field("A place, a /loc or 42.1N, 33.6E", prompt->text,
                                 sizeof prompt->text, 0, prompt->wants_focus ? FIELD_FOCUS : 0);
    ui_end();
    prompt->wants_focus = false;
    prompt->is_open = event != FIELD_ENTERED && event != FIELD_LEFT;
    if (event != FIELD_ENTERED)
        return NULL;
    const char *text = trim(prompt->text);
    return *text ? text : NULL;
}
