#pragma once

#include "ui/setup/Plan.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace warledger {

class ErrorLine;

/// What one rule system asks about one side, under the forces that both systems share. A new system adds its own to
/// SetupForm.
class SideRules : public QWidget {
    Q_OBJECT

public:
    virtual System system() const = 0;
    /// Called only while the battle is of that system.
    virtual void refresh() = 0;
    /// What the side comes to: "7 tokens".
    virtual QString figure() const = 0;

protected:
    SideRules(Plan& plan, Side side);

    Plan& plan() const { return m_plan; }
    Side side() const { return m_side; }
    const BattleSide& ours() const { return m_plan.setup().sides[m_side]; }
    /// For the subclass to lay out.
    ErrorLine* errorLine() const { return m_error; }

    /// Shows the plan as it now stands, and beside `field` why an edit was refused.
    void settle(const Status& status, QWidget* field = nullptr);
    void change(const QString& label, QWidget* field, const std::function<void(BattleSide&)>& edit);
    /// A spin box that edits this figure.
    QSpinBox* makeFigure(int BattleSide::* figure, int least, int most, const char* key, const QString& name);
    /// A choice among the side's heroes for this post. Giving one hero both posts swaps them.
    QComboBox* makePost(std::optional<HeroIx> BattleSide::* post, const char* key, const QString& name);
    void showPost(QComboBox* box, std::optional<HeroIx> holder, const QString& nobody) const;

private:
    Plan& m_plan;
    Side m_side;
    ErrorLine* m_error;
};

/// General, deputy, morale, obstacle, homes and magic, and the tokens that they come to with their arithmetic.
SideRules* makeTokenRules(Plan& plan, Side side);
/// The commander, and the stacks with their splits and merges.
SideRules* makeUnitRules(Plan& plan, Side side);

} // namespace warledger
