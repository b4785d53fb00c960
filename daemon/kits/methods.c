/* The kit methods. */
#include "daemon/rpc/method-fields.h"
#include "requests.h"
#include "store.h"

/* clang-format off */
#define KIT {"kit", REQUIRED, .help = "Its id, or a name that only it has"}
#define CHANGE KEY, {"ifRevision", INTEGER, .help = "Fail unless this is the latest"}
#define NAME {"name", .help = "By default its own, or its first sheet's. A taken one gets a number"}
#define PICTURES(what) \
    {"pictures", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING}, \
     .help = what ", as PNG, JPEG or WebP in base64, by their filenames"}
#define SUMMARY \
    {"kit", REQUIRED, .help = "Its id"}, {"name", REQUIRED}, {"revision", INTEGER, REQUIRED}, \
    {"time", INTEGER, REQUIRED, .help = "Of its latest change, in seconds since 1970"}, \
    {"sheets", INTEGER, REQUIRED, .help = "How many it has"}, {"deleted", BOOLEAN, REQUIRED}
#define REPORT \
    SUMMARY, {"canUndo", BOOLEAN, REQUIRED, .help = "For this client"}, \
    {"canRedo", BOOLEAN, REQUIRED}
#define KITS FIELDS({"kits", LIST_OF(OBJECT_OF(FIELDS(SUMMARY))), REQUIRED})
#define REVERT_PARAMS(which) \
    FIELDS(KIT, {"revision", INTEGER, .min = 1, .max = (double)MW_MAX_SEED, .help = (which)}, CHANGE)
#define REVERT_RESULT \
    FIELDS(REPORT, {"target", INTEGER, REQUIRED, .help = "The revision that was taken back"}, \
           {"kept", INTEGER, REQUIRED, .help = "Parts left alone, since they were changed later"})

static const MwOption op_fields[] = {
    {"op", REQUIRED, CHOICES("set", "insert", "remove"),
     .help = "Sets or removes an object's member; adds an item to a list; takes one out"},
    {"path", MW_OPTION_LIST, REQUIRED,
     .help = "Members' names that lead from the content to the member or list. A step such as "
             "{\"name\": \"well\"} finds the one item of a list that has those members"},
    {"value", MW_OPTION_ANY, .help = "The new member or item. A set without it removes the member"},
    {"was", MW_OPTION_ANY, .help = "The member or item that goes; absent if there was no member"},
    {"at", INTEGER, .max = G_MAXINT32,
     .help = "Where to insert, by default at the end; or where to look first for the item"},
    {0},
};

const Method kit_methods[] = {
    {"kit.list", "List the kits: sheets with all else that makes a map of them",
     ROLE_GM, FIELDS({"deleted", BOOLEAN, .help = "List the deleted ones instead"}), KITS,
     handle_kit, .kit_work = kit_list},

    {"kit.get", "Give a kit's content",
     ROLE_GM, FIELDS(KIT, {"withPictures", BOOLEAN, .help = "Give the sheets' bytes too"}),
     FIELDS(REPORT, {"content", OBJECT_OF(kit_content_fields), REQUIRED}, PICTURES("Its sheets")),
     handle_kit, .kit_work = kit_get},

    {"kit.create", "Make a kit",
     ROLE_GM,
     FIELDS(NAME, {"content", OBJECT_OF(kit_content_fields), .help = "By default it is empty"},
            PICTURES("Its sheets"), KEY),
     FIELDS(REPORT), handle_kit, .kit_work = kit_create},

    {"kit.apply", "Change a kit by ops, all or none. One that meets another's change is a conflict",
     ROLE_GM,
     FIELDS(KIT, {"ops", LIST_OF(OBJECT_OF(op_fields)), REQUIRED},
            PICTURES("The sheets that the ops add"),
            {"force", BOOLEAN, .help = "Set members whatever they were"},
            {"run", .help = "Changes in a row with the same run, such as typing, are undone as one"},
            CHANGE),
     FIELDS(REPORT), handle_kit, .kit_work = kit_apply},

    {"kit.rename", "Give a kit another name",
     ROLE_GM, FIELDS(KIT, {"name", REQUIRED}, CHANGE), FIELDS(REPORT),
     handle_kit, .kit_work = kit_rename},

    {"kit.undo", "Take back a change of a kit, and leave later work as it is",
     ROLE_GM, REVERT_PARAMS("Anybody's change; by default this client's latest"), REVERT_RESULT,
     handle_kit, .kit_work = kit_undo},

    {"kit.redo", "Take back an undo of a kit",
     ROLE_GM, REVERT_PARAMS("Anybody's undo; by default this client's latest"), REVERT_RESULT,
     handle_kit, .kit_work = kit_redo},

    {"kit.delete", "Set a kit aside",
     ROLE_GM, FIELDS(KIT, CHANGE), FIELDS(REPORT), handle_kit, .kit_work = kit_delete},

    {"kit.undelete", "Bring a deleted kit back, with its history",
     ROLE_GM, FIELDS(KIT, KEY), FIELDS(REPORT), handle_kit, .kit_work = kit_undelete},

    {"kit.subscribe", "List the kits, and from now on send kit.changed",
     ROLE_GM, NULL, KITS, handle_kit_subscribe, .kit_work = kit_list},

    {"kit.unsubscribe", "Stop sending kit.changed",
     ROLE_GM, NULL, NULL, handle_kit_unsubscribe},

    {"kit.export", "Write all of a kit as one ZIP",
     ROLE_GM,
     FIELDS(KIT, {"path", MW_OPTION_PATH, .help = "The file. Without it the bytes come back"}, JOB),
     FIELDS({"files", LIST_OF(OBJECT_OF(file_fields)), REQUIRED}, WARNINGS),
     handle_kit_job, .kit_work = kit_read_whole},

    {"kit.import", "Make a kit of such a ZIP, or of an editor state and its sheets",
     ROLE_GM,
     FIELDS({"input", REQUIRED, .help = "The ZIP or the state",
             OBJECT_OF(FIELDS({"path", MW_OPTION_PATH, .help = "Its file. With data, only its name"},
                              {"data", .help = "Its bytes in base64, instead of reading it"}))},
            NAME, OPTIONS, KEY, JOB),
     FIELDS(REPORT, WARNINGS), handle_kit_import, .kit_work = kit_create},

    {"kit.generate", "Make a kit's map, with its seed, size and hand edits, and write it",
     ROLE_GM, FIELDS(KIT, OUTPUTS, JOB), FIELDS(GENERATED, WRITTEN),
     handle_kit_job, .kit_work = kit_read_whole},

    {0},
};

const Method kit_notifications[] = {
    {"kit.changed", "A kit was made, changed, deleted or brought back", .params = FIELDS(SUMMARY)},
    {0},
};
/* clang-format on */
