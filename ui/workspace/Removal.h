#pragma once

#include "core/base/Text.h"
#include "ui/workspace/Workspace.h"

namespace warledger {

/// Removes an army, troop line or hero without asking, then says what happened and offers to take it back.
inline void removeWithNotice(Workspace& workspace, const QString& name, bool retires, const Document::Edit& removal) {
    const QString step = fill(retires ? Text::tr("Retire %1") : Text::tr("Remove %1"), name);
    if (workspace.check(workspace.document().change(step, removal)))
        workspace.notify(fill(retires ? Text::tr("Retired %1. The history stays.") : Text::tr("Removed %1."), name),
                         NoticeKind::Information, Text::tr("Undo"),
                         [&workspace] { workspace.check(workspace.document().undo()); });
}

} // namespace warledger
