#include "session/login.h"

#include "base/words.h"

#include <assert.h>
#include <stdio.h>

// Seconds.
#define STEP_LIMIT 30.0
#define LEAVING_LIMIT 15.0 // ACE takes a little over 6.
#define RETRY_AFTER 3.0

enum {
    CREATED = 1,
    ERROR_ACCOUNT_IN_USE = 1,
    ERROR_SHUTTING_DOWN = 4,
    ERROR_STILL_LOGGING_OFF = 13,
    ERROR_FULL = 21,
    MOST_ENTRY_ATTEMPTS = 8,
};

static void begin(login *l, login_step step) {
    l->step = step;
    l->step_began = l->link->now;
}

static void ask_to_enter(login *l) {
    connection_send(l->link, &(message){.kind = MSG_ENTER_WORLD_REQUEST});
    l->entry_attempts++;
    begin(l, LOGIN_ASKING);
}

// Strong and quick, with the skills that every character has trained.
static void create_character(login *l) {
    uint32_t skills[SKILL_COUNT] = {[SKILL_ARCANE_LORE] = TRAINED, [SKILL_MAGIC_DEFENSE] = TRAINED,
                                    [SKILL_JUMP] = TRAINED,        [SKILL_RUN] = TRAINED,
                                    [SKILL_LOYALTY] = TRAINED,     [SKILL_SALVAGING] = TRAINED};
    character_create create = {.account = l->account,
                               .name = l->wanted,
                               .heritage = 1,
                               .gender = 1,
                               .appearance[6] = 0xFFFFFFFF, // No headgear.
                               .shades = {0.5, 0.5, 0.5, 0.5, 0.5, 0.5},
                               .attributes = {100, 60, 50, 100, 10, 10},
                               .skills = {skills, SKILL_COUNT}};
    connection_send(l->link, &(message){.kind = MSG_CHARACTER_CREATE, .create = create});
    begin(l, LOGIN_CREATING);
}

static void go_on_if_checked(login *l) {
    if (l->step != LOGIN_CHECKING || !l->has_list || !l->files_passed)
        return;
    if (l->character)
        ask_to_enter(l);
    else
        create_character(l);
}

// A privileged account's characters are listed with a plus sign.
static const char *without_plus(const char *name) {
    return *name == '+' ? name + 1 : name;
}

static bool is_wanted(const login *l, const char *name) {
    return !*l->wanted || same_word(without_plus(name), without_plus(l->wanted));
}

static void choose_character(login *l, const character_list *list) {
    buffer others = {0};
    snprintf(l->account, sizeof l->account, "%s", list->account);
    l->has_list = true;
    for (uint32_t i = 0; i < list->characters.count && !l->character; i++) {
        const listed_character *listed = &list->characters.items[i];
        if (listed->delete_seconds == 0 && is_wanted(l, listed->name))
            l->character = listed->guid;
        else if (listed->delete_seconds == 0)
            buffer_format(&others, "%s%s", others.size ? ", " : "", listed->name);
    }
    if (!l->character && others.size > 0)
        connection_fail(l->link, ACD_ERROR_NOT_FOUND,
                        "the account has no character called %s; it has %s", l->wanted,
                        others.bytes);
    else if (!l->character && !l->may_create)
        connection_fail(l->link, ACD_ERROR_NOT_FOUND,
                        "the account has no characters, and creating one was not asked for");
    buffer_free(&others);
}

static void answer_file_check(login *l) {
    ddd_file files[] = {{0, 1, l->portal_iteration}, {1, 2, l->cell_iteration}};
    connection_send(l->link, &(message){.kind = MSG_DDD_RESPONSE,
                                        .files = {.language = 1, .files = {files, 2}}});
}

static void take_creation(login *l, const message *m) {
    static const char *const reasons[] = {[3] = "the name is in use",
                                          [4] = "the name is not allowed",
                                          [5] = "it rejects the attributes or skills",
                                          [6] = "its database failed"};
    uint32_t code = m->notice.code;
    if (code == CREATED) {
        l->character = m->guid;
        ask_to_enter(l);
    } else {
        connection_fail(
            l->link, ACD_ERROR_REFUSED, "the server did not create %s: %s (code %u)", l->wanted,
            code < COUNT_OF(reasons) && reasons[code] ? reasons[code] : "it refuses", code);
    }
}

static const char *error_text(const login *l, uint32_t code) {
    static const char *const texts[] = {
        [ERROR_ACCOUNT_IN_USE] = "the account is in use",
        [ERROR_SHUTTING_DOWN] = "the server is shutting down",
        [9] = "the server does not accept that account name, or logins by password",
        [10] = "the server has no such account",
        [ERROR_STILL_LOGGING_OFF] = "the character is still in the world",
        [15] = "the server says that the character is not this account's",
        [ERROR_FULL] = "the server is full, or its world is closed"};
    if (code == ERROR_ACCOUNT_IN_USE && l->has_list)
        return "thrown off the server: the account was logged in to from elsewhere";
    return code < COUNT_OF(texts) && texts[code] ? texts[code] : "the server refuses the login";
}

// To log in again after being displaced would displace the other in turn.
static bool may_pass(const login *l, uint32_t code) {
    if (code == ERROR_ACCOUNT_IN_USE)
        return !l->has_list;
    return code == ERROR_SHUTTING_DOWN || code == ERROR_STILL_LOGGING_OFF || code == ERROR_FULL;
}

static void take_error(login *l, uint32_t code) {
    // A client that crashed leaves its account connected, and the refusal itself clears that.
    if (code == ERROR_ACCOUNT_IN_USE && !l->has_list && l->link->attempt == 0) {
        l->tell(l->user, "the account is in use; trying once more");
        l->files_passed = false;
        connection_retry(l->link, RETRY_AFTER);
    } else if (code == ERROR_SHUTTING_DOWN && !l->has_list && l->link->attempt == 0) {
        // ACE also says so when a repeated request overtakes its slow look-up of the account.
        l->files_passed = false;
        connection_retry(l->link, RETRY_AFTER);
    } else if (code == ERROR_STILL_LOGGING_OFF && l->step < LOGIN_IN_WORLD &&
               l->entry_attempts < MOST_ENTRY_ATTEMPTS) {
        begin(l, LOGIN_WAITING_TO_ASK);
    } else if (may_pass(l, code)) {
        connection_lose(l->link, ACD_ERROR_REFUSED, "%s (error %u)", error_text(l, code), code);
    } else {
        connection_fail(l->link, ACD_ERROR_REFUSED, "%s (error %u)", error_text(l, code), code);
    }
}

// The server's text is the tail of a sentence.
static void take_boot(login *l, const char *head, const char *tail) {
    tail = tail ? tail + strspn(tail, " ") : "";
    connection_fail(l->link, ACD_ERROR_REFUSED, "%s%s%s", head, *tail ? " " : "", tail);
}

static void take_ban(login *l, const notice *ban) {
    char head[64];
    snprintf(head, sizeof head, "the account is banned for %u more minutes",
             (uint32_t)(((uint64_t)ban->code + 59) / 60));
    take_boot(l, head, ban->text);
}

bool login_apply(login *l, const message *m) {
    switch (m->kind) {
    case MSG_DDD_INTERROGATION:
        answer_file_check(l);
        break;
    case MSG_DDD_BEGIN:
        connection_fail(l->link, ACD_ERROR_REFUSED,
                        "the server has newer data files than these (portal %d, cell %d), and "
                        "acdream does not download patches",
                        l->portal_iteration, l->cell_iteration);
        break;
    case MSG_DDD_END:
        l->files_passed = true;
        break;
    case MSG_CHARACTER_LIST:
        if (!l->has_list)
            choose_character(l, &m->characters);
        break;
    case MSG_CHARACTER_CREATE_RESPONSE:
        if (l->step == LOGIN_CREATING)
            take_creation(l, m);
        break;
    case MSG_ENTER_WORLD_READY:
        if (l->step != LOGIN_ASKING)
            break;
        connection_send(
            l->link,
            &(message){.kind = MSG_ENTER_WORLD, .guid = l->character, .notice.name = l->account});
        begin(l, LOGIN_ENTERING);
        break;
    case MSG_PLAYER_CREATE:
        if (l->step == LOGIN_ENTERING) {
            l->character = m->guid;
            begin(l, LOGIN_IN_WORLD);
        }
        break;
    case MSG_LOG_OFF:
        if (l->step == LOGIN_LEAVING)
            connection_close(l->link);
        else // As ACE does to everyone before it stops.
            connection_lose(l->link, ACD_ERROR_REFUSED, "the server logged the character off");
        break;
    case MSG_CHARACTER_ERROR:
        take_error(l, m->notice.code);
        break;
    case MSG_ACCOUNT_BOOT:
        take_boot(
            l, l->step < LOGIN_IN_WORLD ? "the server refused the login" : "thrown off the server",
            m->notice.text);
        break;
    case MSG_ACCOUNT_BANNED:
        take_ban(l, &m->notice);
        break;
    default:
        return false;
    }
    go_on_if_checked(l);
    return true;
}

void login_update(login *l) {
    static const char *const awaited[] = {[LOGIN_CHECKING] =
                                              "list the characters and check the data files",
                                          [LOGIN_CREATING] = "create the character",
                                          [LOGIN_ASKING] = "open its world",
                                          [LOGIN_ENTERING] = "let the character in"};
    // The handshake has limits of its own, so the first step is timed from its end.
    if (l->link->state != CONNECTION_OPEN && l->step == LOGIN_CHECKING)
        l->step_began = l->link->now;
    double waited = l->link->now - l->step_began;
    if (l->link->state != CONNECTION_OPEN || l->step == LOGIN_IN_WORLD)
        return;
    if (l->step == LOGIN_LEAVING) {
        if (waited > LEAVING_LIMIT)
            connection_close(l->link);
    } else if (l->step == LOGIN_WAITING_TO_ASK) {
        if (waited > RETRY_AFTER)
            ask_to_enter(l);
    } else if (waited > STEP_LIMIT) {
        assert(l->step < COUNT_OF(awaited) && awaited[l->step]);
        connection_lose(l->link, ACD_ERROR_TIMEOUT, "the server did not %s within %d seconds",
                        awaited[l->step], (int)STEP_LIMIT);
    }
}

void login_leave(login *l) {
    if (l->step != LOGIN_IN_WORLD) {
        connection_close(l->link);
        return;
    }
    connection_send(l->link, &(message){.kind = MSG_LOG_OFF, .guid = l->character});
    begin(l, LOGIN_LEAVING);
}
