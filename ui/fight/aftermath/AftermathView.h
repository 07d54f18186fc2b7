#pragma once

#include "ui/widgets/Draft.h"
#include "ui/workspace/Page.h"

namespace warledger {

class AftermathEditor;
class BattleSession;

/// The aftermath of a battle that is over. Each edit is stored as a draft, and is one step of undo.
class AftermathView : public Page, public Draft {
    Q_OBJECT
public:
    AftermathView(Workspace& workspace, BattleSession& session);

    /// Applies it to the rosters, unless something is wrong or left to choose.
    Status apply();
    QStringList keep(Occasion occasion) override;

protected:
    void refresh() override;

private:
    void store(const QString& label);

    BattleSession& m_session;
    AftermathEditor* m_editor = nullptr;
    Battle::Steps m_steps; ///< that the editor was made for
    QString m_unsaved;     ///< the name of an edit that the file has not taken
    bool m_isStoring = false;
};

} // namespace warledger
