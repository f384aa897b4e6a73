// Passwords, the data-file check and the character screen. Nothing outlasts the process.
#include "base/words.h"
#include "server/state.h"
#include "world/world.h"

#include <stdio.h>

enum {
    ERROR_SHUTTING_DOWN = 4,
    ERROR_NO_ACCOUNT = 10,
    ERROR_NOT_YOURS = 15,
    ERROR_FULL = 21,
    NAME_IN_USE = 3,
};

static void refuse(session *client, uint32_t code) {
    session_dismiss(client, (message){.kind = MSG_CHARACTER_ERROR, .notice.code = code});
}

static void boot(session *client, const char *text) {
    session_dismiss(client, (message){.kind = MSG_ACCOUNT_BOOT, .notice.text = text});
}

static bool find_or_create(session *client, const login_request *request) {
    server *s = client->server;
    for (client->account = 0; client->account < s->accounts.count; client->account++)
        if (same_word(account_of(client)->name, request->account))
            return true;
    account created = {.position = s->options.start,
                       .lifestone = s->options.start,
                       .in_training = s->options.in_training};
    character_equip(s, &created);
    for (size_t i = 0; request->account[i] && i + 1 < NAME_SIZE; i++)
        created.name[i] = to_lower(request->account[i]);
    snprintf(created.password, sizeof created.password, "%s", request->password);
    if (!s->options.empty_accounts)
        snprintf(created.character, sizeof created.character, "%s", request->account);
    server_log(s, "INFO", "Auto creating account for: %s", created.name);
    return ARRAY_PUSH(s->accounts, created);
}

void accounts_check(session *client, const login_request *request) {
    server *s = client->server;
    if (s->options.slow_look_up) {
        s->options.slow_look_up = false;
        refuse(client, ERROR_SHUTTING_DOWN);
        return;
    }
    if (!request->password || !*request->password || !find_or_create(client, request)) {
        refuse(client, ERROR_NO_ACCOUNT);
        return;
    }
    const account *known = account_of(client);
    if (strcmp(known->password, request->password) != 0) {
        server_log(s, "INFO", "client %s connected with non matching password so booting",
                   known->name);
        boot(client, " because the password entered for this account was not correct");
        return;
    }
    uint32_t others = 0;
    for (int id = 0; id < MOST_SESSIONS; id++) {
        session *other = s->sessions[id];
        if (!other || other == client || other->closes_at)
            continue;
        others++;
        if (other->account == client->account) {
            refuse(other, ERROR_ACCOUNT_IN_USE);
            refuse(client, ERROR_ACCOUNT_IN_USE);
        }
    }
    if (others >= s->options.most_clients)
        refuse(client, ERROR_FULL);
    if (!client->closes_at)
        server_log(s, "INFO", "client %s connected with verified password", known->name);
}

void accounts_list(session *client) {
    const account *known = account_of(client);
    char name[NAME_SIZE + 1];
    snprintf(name, sizeof name, "+%s", known->character);
    listed_character only = {.guid = FIRST_PLAYER + (uint32_t)client->account, .name = name};
    session_send(client, (message){.kind = MSG_CHARACTER_LIST,
                                   .characters = {.characters = {&only, *known->character != 0},
                                                  .slots = 1,
                                                  .account = known->name}});
    session_send(client, (message){.kind = MSG_SERVER_NAME,
                                   .server = {0, (int32_t)client->server->options.most_clients,
                                              "acdream test server"}});
}

void accounts_greet(session *client) {
    session_send(client, (message){.kind = MSG_DDD_INTERROGATION, .interrogation = {1, 1, 1, {0}}});
    accounts_list(client);
}

static void check_files(session *client, const ddd_response *response) {
    const server_options *options = &client->server->options;
    int32_t ours[2] = {options->portal_iteration ? options->portal_iteration
                                                 : dat_iteration(options->world->files.portal),
                       dat_iteration(options->world->files.cell)};
    int32_t theirs[2] = {ours[0], ours[1]};
    for (uint32_t i = 0; i < response->files.count; i++)
        if (response->files.items[i].id == 1 || response->files.items[i].id == 2)
            theirs[response->files.items[i].id - 1] = response->files.items[i].iterations;
    bool newer = theirs[0] > ours[0] || theirs[1] > ours[1];
    bool older = theirs[0] < ours[0] || (theirs[1] < ours[1] && theirs[1] != 0);
    server_log(client->server, "INFO",
               "[DDD] client %s responded to Interrogation: client_portal.dat: %d | "
               "client_cell_1.dat: %d | %s",
               account_of(client)->name, theirs[0], theirs[1],
               newer || older ? "update required, but DAT patching is disabled"
                              : "no update required");
    if (newer)
        boot(client, " because your DAT files are newer than expected");
    else if (older)
        boot(client, " because your DAT files are incomplete");
    else
        session_send(client, (message){.kind = MSG_DDD_END});
}

static bool has_usual_skills(const number_list *skills) {
    static const uint32_t usual[] = {SKILL_ARCANE_LORE, SKILL_MAGIC_DEFENSE, SKILL_JUMP,
                                     SKILL_RUN,         SKILL_LOYALTY,       SKILL_SALVAGING};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (skills->items[usual[i]] < TRAINED)
            return false;
    return true;
}

static void create_character(session *client, const character_create *wanted) {
    server *s = client->server;
    if (wanted->skills.count != SKILL_COUNT || !has_usual_skills(&wanted->skills) ||
        strcmp(wanted->account, account_of(client)->name) != 0) {
        session_fault(client, "described a new character wrongly");
        return;
    }
    message answer = {.kind = MSG_CHARACTER_CREATE_RESPONSE,
                      .guid = FIRST_PLAYER + (uint32_t)client->account,
                      .notice = {.code = 1, .name = wanted->name}};
    for (size_t i = 0; i < s->accounts.count; i++)
        if (same_word(s->accounts.items[i].character, wanted->name))
            answer.notice.code = NAME_IN_USE;
    if (answer.notice.code == 1)
        snprintf(account_of(client)->character, NAME_SIZE, "%s", wanted->name);
    session_send(client, answer);
}

void accounts_take(session *client, const message *m) {
    const account *known = account_of(client);
    if (m->kind == MSG_DDD_RESPONSE)
        check_files(client, &m->files);
    else if (m->kind == MSG_CHARACTER_CREATE)
        create_character(client, &m->create);
    else if (m->kind == MSG_ENTER_WORLD_REQUEST)
        session_send(client, (message){.kind = MSG_ENTER_WORLD_READY});
    else if (m->kind == MSG_ENTER_WORLD && m->guid == FIRST_PLAYER + client->account &&
             *known->character && strcmp(m->notice.name, known->name) == 0)
        things_enter(client);
    else if (m->kind == MSG_ENTER_WORLD)
        session_send(client,
                     (message){.kind = MSG_CHARACTER_ERROR, .notice.code = ERROR_NOT_YOURS});
}
