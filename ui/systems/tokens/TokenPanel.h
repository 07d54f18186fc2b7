#pragma once

#include "core/systems/tokens/Choices.h"
#include "ui/fight/BattlePanel.h"

namespace warledger {

class StepView;

/// "1 token", "3 tokens".
QString tokenCount(int tokens);

/// A token battle, one step of the round at a time.
class TokenPanel : public BattlePanel {
    Q_OBJECT
public:
    explicit TokenPanel(BattleSession& session, QWidget* parent = nullptr);

    void refresh() override;

    std::vector<Command> commands() override;
    void addOverrulings(QMenu& menu) override;
    QString nextText() const override;
    Status next() override;
    QWidget* wantedFocus() const override;

private:
    /// What a view is built for. While this stays the same, the view is only refreshed.
    struct Scene {
        int round = 0;
        Phase phase = Phase::Over;
        std::size_t heroes = 0;
        std::optional<HeroIx> challenger;
        bool operator==(const Scene&) const = default;
    };
    const tokens::State& state() const { return *tokenState(battle()); }
    StepView* makeView() const;
    /// The deeds that have been earned this round and not yet chosen.
    std::vector<Action> deedRolls() const;
    void askForTokens();
    void askForPlans();
    void askForEngagement();
    void askForDuel();

    Scene m_scene;
    StepView* m_view = nullptr;
};

} // namespace warledger
