#pragma once

#include "ui/workspace/Workspace.h"

namespace warledger {

/// A banner with whatever the war leaves for the GM to decide: later facts that a correction has left without a
/// footing, and PCs who are with an army that is not the players'. It hides itself while there is nothing to ask.
class WarQuestions : public Notice {
    Q_OBJECT

public:
    explicit WarQuestions(Workspace& workspace);

    /// Says which factions are the players', as after a campaign has been brought up from an older format.
    void tellPlayersSides();

private:
    void follow(const ChangeSet& changes);
    void ask();

    Workspace& m_workspace;
    bool m_hasPlayers;
    QString m_asked; ///< a question that the GM has closed stays closed until it changes
};

} // namespace warledger
