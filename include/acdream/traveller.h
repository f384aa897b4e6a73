// A traveller: what decides which portals, doors and recalls are open to a character.
#ifndef ACDREAM_TRAVELLER_H
#define ACDREAM_TRAVELLER_H

#include <acdream/scene.h>

// A new one is a human of level 1 who is no player killer, and has no flag, key or recall.
typedef struct acd_traveller acd_traveller;

ACD_API acd_status acd_traveller_create(acd_traveller **traveller, acd_error *error);
ACD_API acd_status acd_traveller_copy(const acd_traveller *traveller, acd_traveller **copy,
                                      acd_error *error);
ACD_API void acd_traveller_free(acd_traveller *traveller);

ACD_API void acd_traveller_set_level(acd_traveller *traveller, uint32_t level);
// The ACD_BARS bits that apply to it. At first they are NON_KILLERS and NON_OLTHOI.
ACD_API void acd_traveller_set_standing(acd_traveller *traveller, uint32_t bars);
// A quest flag, and a key's code. Letter case does not matter.
ACD_API acd_status acd_traveller_add_flag(acd_traveller *traveller, const char *flag,
                                          acd_error *error);
ACD_API acd_status acd_traveller_add_key(acd_traveller *traveller, const char *code,
                                         acd_error *error);

// `name` is a spell's name or number, or one of the commands lifestone, marketplace, house, mansion
// and hometown. `destination` may be NULL for one that goes to the same place for everybody, which
// `scene` knows best, if it is not NULL. A recall that the traveller has takes the new destination.
ACD_API acd_status acd_traveller_add_recall(acd_traveller *traveller, const acd_scene *scene,
                                            const char *name, const acd_position *destination,
                                            acd_error *error);

#endif
