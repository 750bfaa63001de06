#include <qshadow/status.h>

#define STATUS_TEXT(name, text) text,

const char *qs_status_text(qs_status status)
{
    static const char *const texts[] = {QS_STATUS_LIST(STATUS_TEXT)};
    return status >= 0 && status < QS_STATUS_COUNT ? texts[status] : "not a qshadow status";
}
