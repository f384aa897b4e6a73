#include "session/results.h"

#include "base/error.h"

static const result_meaning MEANINGS[] = {
    {0, RESULT_IS_ROUTINE},
    {0x3C, RESULT_IS_ROUTINE},  // A portal has taken the player.
    {0x51B, RESULT_IS_ROUTINE}, // Chat channels: entered, left and enabled.
    {0x51C, RESULT_IS_ROUTINE},
    {0x51D, RESULT_IS_ROUTINE},
    {0x1D, RESULT_IS_PASSING, "You are too busy."},
    {0x402, RESULT_IS_PASSING, "Your spell fizzled."},
    {0x498, RESULT_IS_PASSING, "You have moved too far."},
    {0x4A7, RESULT_IS_PASSING, "You have been teleported too recently."},
    {0x4CC, RESULT_IS_PASSING, "You have fought another player too recently."},
    {0x4EB, RESULT_IS_PASSING, "You cannot do that in the air."},
    {0x4A, RESULT_IS_NEWS, "You have killed yourself."},
    {0x4AF, RESULT_IS_NEWS, "That is not locked."},
    {0x4B0, RESULT_IS_NEWS, "That takes no key."},
    {0x4B1, RESULT_IS_NEWS, "That is open."},
    {0x4B2, RESULT_IS_NEWS, "That key does not fit."},
    {0x51F, RESULT_IS_NEWS, "Your message is blocked."},
    {0x52B, RESULT_IS_NEWS, "Nobody of that name can hear you."},
    {0x55E, RESULT_IS_NEWS, "Your message went to someone who is away."},
    {0x3FC, RESULT_IS_REFUSAL, "You do not know that spell."},
    {0x400, RESULT_IS_REFUSAL, "You lack the components of that spell."},
    {0x401, RESULT_IS_REFUSAL, "You have too little mana."},
    {0x414, RESULT_IS_REFUSAL, "You are in no allegiance."},
    {0x42C, RESULT_IS_REFUSAL, "The target of that spell is not there."},
    {0x446, RESULT_IS_REFUSAL, "You did the quest for that portal too long ago."},
    {0x45C, RESULT_IS_REFUSAL, "That portal bars player killers."},
    {0x45D, RESULT_IS_REFUSAL, "That portal admits only player killers."},
    {0x474, RESULT_IS_REFUSAL, "You have not done the quest for that portal."},
    {0x47F, RESULT_IS_REFUSAL, "You own no house."},
    {0x480, RESULT_IS_REFUSAL, "Your monarch owns no house."},
    {0x481, RESULT_IS_REFUSAL, "Your monarch's house is no villa or mansion."},
    {0x482, RESULT_IS_REFUSAL, "Your monarch's house is closed to the allegiance."},
    {0x49E, RESULT_IS_REFUSAL, "You are tied to no lifestone."},
    {0x4A3, RESULT_IS_REFUSAL, "You are tied to no portal."},
    {0x4A8, RESULT_IS_REFUSAL, "That portal admits only advocates."},
    {0x4AA, RESULT_IS_REFUSAL, "That portal admits nobody."},
    {0x4AB, RESULT_IS_REFUSAL, "Your level is too low for that portal."},
    {0x4AC, RESULT_IS_REFUSAL, "Your level is too high for that portal."},
    {0x4AD, RESULT_IS_REFUSAL, "Nobody can recall to that portal."},
    {0x4C4, RESULT_IS_REFUSAL, "You are no guest of that house."},
    {0x4F3, RESULT_IS_REFUSAL, "That portal bars PK-lite players."},
    {0x54C, RESULT_IS_REFUSAL, "Your allegiance has no hometown."},
    {0x550, RESULT_IS_REFUSAL, "The target of that spell is too far away."},
    {0x554, RESULT_IS_REFUSAL, "That portal needs the expansion."},
    {0x55D, RESULT_IS_REFUSAL, "You cannot recall until you have left the Training Academy."},
    {0x55F, RESULT_IS_REFUSAL, "Only player killers may do that."},
    {0x560, RESULT_IS_REFUSAL, "Only PK-lite players may do that."},
    {0x58F, RESULT_IS_REFUSAL, "That portal admits only Olthoi."},
    {0x590, RESULT_IS_REFUSAL, "That portal bars Olthoi."},
    {0x591, RESULT_IS_REFUSAL, "That portal bars those with a death penalty."},
    {0x592, RESULT_IS_REFUSAL, "Your account is too new for that portal."},
    {0x593, RESULT_IS_REFUSAL, "An Olthoi can recall only to its lifestone."},
};

result_meaning result_meaning_of(uint32_t code) {
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++)
        if (MEANINGS[i].code == code)
            return MEANINGS[i];
    return (result_meaning){code, RESULT_IS_NEWS};
}
