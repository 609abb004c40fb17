/* What the panel's buttons and the keys do. */
#include "host/window/tools/tools.h"

#include "base/file.h"
#include "base/text.h"
#include "host/script/recipe.h"

#include <string.h>
#include <unistd.h>

static const struct {
    SDL_Keycode key; /* With Control. */
    bool shifted;
    BrnButton button;
} ACTIONS[BRN_ACTION_COUNT] = {
    [BRN_ACTION_PAUSE] = {SDLK_SPACE, false, {BRN_ICON_PAUSE, .tip = "Pause or play. Ctrl+Space"}},
    [BRN_ACTION_RESTART] = {SDLK_R, false, {BRN_ICON_RESTART, .tip = "Start again. Ctrl+R"}},
    [BRN_ACTION_RESEED] = {SDLK_N, false, {BRN_ICON_DIE, .tip = "Start again with a new seed. Ctrl+N"}},
    [BRN_ACTION_PICTURE] = {SDLK_S, true, {BRN_ICON_CAMERA, .tip = "Save the picture. Ctrl+Shift+S"}},
    [BRN_ACTION_VIDEO] = {SDLK_R, true, {BRN_ICON_FILM, .tip = "Record a video, or stop. Ctrl+Shift+R"}},
    [BRN_ACTION_TAKE] = {SDLK_T, false, {BRN_ICON_TAKE, .tip = "Start again and record a take, or stop. Ctrl+T"}},
    [BRN_ACTION_EDITOR] = {SDLK_E, false, {BRN_ICON_CODE, .tip = "Edit the code over the picture. Ctrl+E"}},
    [BRN_ACTION_SAVE] = {SDLK_S,
                         false,
                         {.text = "Save", .tip = "Keep the seed and parameters for later runs and exports. Ctrl+S"}},
    [BRN_ACTION_REVERT] = {0, false, {.text = "Revert", .tip = "Go back to what was last saved."}},
    [BRN_ACTION_PANEL] = {.key = SDLK_P},
    [BRN_ACTION_FULL_SCREEN] = {.key = SDLK_F},
};

BrnAction brn_action_of_key(const SDL_KeyboardEvent *key) {
    BrnAction action = key->mod & SDL_KMOD_CTRL && !(key->mod & SDL_KMOD_ALT) && key->key ? 0 : BRN_ACTION_COUNT;
    SDL_Keycode code = key->key == SDLK_RETURN ? SDLK_S : key->key;
    while (action < BRN_ACTION_COUNT &&
           (ACTIONS[action].key != code || ACTIONS[action].shifted != !!(key->mod & SDL_KMOD_SHIFT)))
        action++;
    return action;
}

BrnButton brn_action_button(const BrnSession *session, BrnAction action) {
    BrnButton button = ACTIONS[action].button;
    bool unsaved = session->stage.params.unsaved;
    button.icon = action == BRN_ACTION_PAUSE && session->paused ? BRN_ICON_PLAY : button.icon;
    button.on = (action == BRN_ACTION_VIDEO && session->video.courier) ||
                (action == BRN_ACTION_TAKE && session->taking.descriptor) ||
                (action == BRN_ACTION_EDITOR && session->tools->editor.shown) || (action == BRN_ACTION_SAVE && unsaved);
    button.ink = button.on && action <= BRN_ACTION_TAKE ? BRN_SHADE_WARNING : 0;
    if (action == BRN_ACTION_RESTART || action == BRN_ACTION_RESEED || action == BRN_ACTION_TAKE)
        button.disabled =
            !button.on && (!brn_session_can_restart(session) || (action == BRN_ACTION_TAKE && session->take.text));
    button.disabled |= (action == BRN_ACTION_EDITOR && !(session->live && session->live->watches)) ||
                       ((action == BRN_ACTION_SAVE || action == BRN_ACTION_REVERT) && !unsaved);
    return button;
}

typedef struct Path {
    char text[PATH_MAX];
} Path;

static Path beside(const BrnSession *session, const char *ending) {
    Path path;
    brn_print_text(path.text, sizeof path.text, "%s%s", session->options.stem ? session->options.stem : "sketch",
                   ending);
    return path;
}

void brn_tools_find_files(BrnSession *session) {
    BrnTools *tools = session->tools;
    const char *given = session->stage.desc.params, *ending = given ? brn_path_extension(given) : "";
    bool resumes = !strcmp(ending, BRN_UNSAVED_ENDING);
    brn_copy_text(tools->params_path, sizeof tools->params_path,
                  resumes || !strcasecmp(ending, ".json") ? given : beside(session, BRN_PARAMS_ENDING).text);
    if (resumes)
        tools->params_path[brn_path_extension(tools->params_path) - tools->params_path] = '\0';
    brn_print_text(tools->unsaved_path, sizeof tools->unsaved_path, "%s" BRN_UNSAVED_ENDING, tools->params_path);
    session->stage.params.unsaved = resumes;
}

void brn_tools_keep_unsaved(BrnSession *session) {
    BrnTools *tools = session->tools;
    const BrnParams *params = &session->stage.params;
    BrnError err;
    if (params->unsaved && tools->edits_kept != params->edits &&
        brn_recipe_save(&session->stage, tools->unsaved_path, &err) != BRN_OK)
        brn_copy_text(session->news, sizeof session->news, err.message);
    tools->edits_kept = params->edits;
}

static void save_params(BrnSession *session) {
    BrnTools *tools = session->tools;
    BrnError err;
    if (brn_recipe_save(&session->stage, tools->params_path, &err) != BRN_OK) {
        brn_session_say(session, "%s", err.message);
        return;
    }
    unlink(tools->unsaved_path);
    session->stage.params.unsaved = false;
    brn_session_say(session, "%s: the seed and parameters are saved", tools->params_path);
}

static void revert_params(BrnSession *session) {
    BrnTools *tools = session->tools;
    BrnParams *params = &session->stage.params;
    uint64_t seed = session->take.seed;
    BrnError err;
    for (uint32_t i = 0; i < params->all.count; i++) {
        BrnParam *param = params->all.items[i];
        brn_param_give(param, BRN_BY_PANEL, NULL);
        brn_param_give(param, BRN_BY_FILE, NULL);
        params->stale_setup |= param->keys.count > 0; /* Which gives it the code's own keys again. */
        brn_param_clear_keys(param);
        brn_params_edited(params, param);
    }
    if (!access(tools->params_path, F_OK) && brn_recipe_load(params, tools->params_path, &seed, &err) != BRN_OK)
        brn_session_say(session, "%s", err.message);
    unlink(tools->unsaved_path);
    params->unsaved = false;
    seed = session->stage.desc.seed || session->stage.desc.overrides_seed ? session->stage.desc.seed
           : session->take.text                                           ? session->take.seed
                                                                          : seed;
    if (seed != session->stage.canvas->sketch.seed && brn_session_can_restart(session))
        brn_session_restart(session, seed);
}

void brn_tools_reseed(BrnSession *session, uint64_t seed) {
    double seconds = session->seconds;
    brn_session_restart(session, seed);
    if (session->take.text)
        brn_session_seek(session, seconds);
    session->stage.params.unsaved = true;
    session->stage.params.edits = session->edits_seen = session->stage.params.edits + 1;
}

static BrnStatus toggle_take(BrnSession *session, BrnError *err) {
    if (session->taking.descriptor) {
        brn_session_end_take(session);
        return BRN_OK;
    }
    brn_session_restart(session, session->stage.canvas->sketch.seed);
    session->paused = false;
    return brn_take_begin(&session->taking, &session->stage,
                          session->options.take ? session->options.take : beside(session, ".take").text, err);
}

static BrnStatus toggle_video(BrnSession *session, BrnError *err) {
    return session->video.courier
               ? brn_session_stop_video(session, err)
               : brn_session_start_video(
                     session, session->options.video ? session->options.video : beside(session, ".mp4").text, err);
}

void brn_act(BrnSession *session, BrnAction action) {
    BrnTools *tools = session->tools;
    SDL_Window *window = session->screen.window;
    BrnError err = {0};
    if (action == BRN_ACTION_SAVE && tools->editor.shown && !tools->controls.held) {
        brn_editor_save(session);
        return;
    }
    switch (brn_action_button(session, action).disabled ? BRN_ACTION_COUNT : action) {
    case BRN_ACTION_PAUSE:
        if (session->take.text && session->take.played == brn_take_frames(&session->take))
            brn_session_seek(session, 0);
        session->paused = !session->paused;
        break;
    case BRN_ACTION_RESTART:
        brn_session_restart(session, session->stage.canvas->sketch.seed);
        break;
    case BRN_ACTION_RESEED:
        brn_tools_reseed(session, brn_random_below(&(BrnRandom){SDL_GetPerformanceCounter()}, 1000000));
        break;
    case BRN_ACTION_PICTURE:
        brn_session_save_picture(session, beside(session, ".png").text);
        break;
    case BRN_ACTION_VIDEO:
    case BRN_ACTION_TAKE:
        if ((action == BRN_ACTION_VIDEO ? toggle_video : toggle_take)(session, &err) != BRN_OK)
            brn_session_say(session, "%s", err.message);
        break;
    case BRN_ACTION_EDITOR:
        brn_editor_toggle(session);
        break;
    case BRN_ACTION_SAVE:
        save_params(session);
        break;
    case BRN_ACTION_REVERT:
        revert_params(session);
        break;
    case BRN_ACTION_PANEL:
        tools->panel_shown = !tools->panel_shown;
        tools->panel_chosen = true;
        brn_screen_widen(&session->screen, tools->panel_shown ? BRN_TOOLS_WIDTH : -BRN_TOOLS_WIDTH);
        break;
    case BRN_ACTION_FULL_SCREEN:
        SDL_SetWindowFullscreen(window, !(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN));
        break;
    default:
        break;
    }
}
