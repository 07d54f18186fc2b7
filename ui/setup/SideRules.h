#pragma once

#include "core/battle/RuleBook.h"
#include "core/campaign/Plan.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QSpinBox;

namespace warledger {

class ErrorLine;

/// The part of set-up's form for one side that belongs to a rule system, under the forces that all systems share.
class SideRules : public QWidget {
    Q_OBJECT
public:
    /// The default form: the side's leaders and the system's `sideFields`.
    static SideRules* makeUsual(System system, Plan& plan, Side side);

    System system() const { return m_system; }
    /// Shows the plan as it now stands. It is called only while the battle is of that system.
    void refresh() { emit refreshing(); }
    /// What the side comes to: "7 tokens".
    const QString& figure() const { return m_figure; }

signals:
    /// Each field is to show its value.
    void refreshing();

protected:
    SideRules(System system, Plan& plan, Side side);

    void setFigure(const QString& figure) { m_figure = figure; }
    void onRefresh(const std::function<void()>& show) { connect(this, &SideRules::refreshing, this, show); }
    Plan& plan() const { return m_plan; }
    Side side() const { return m_side; }
    const BattleSide& ours() const { return m_plan.setup().sides[m_side]; }
    /// The line that says why an edit was refused, which the subclass must lay out.
    ErrorLine* errorLine() const { return m_error; }

    /// Shows the plan as it now stands, and beside `field` why an edit was refused.
    void settle(const Status& status, QWidget* field = nullptr);
    void change(const QString& label, QWidget* field, const std::function<void(BattleSide&)>& edit);
    /// Makes a function that finds one member of a system's options in a side.
    template <class Own, class Value>
    static auto option(Value Own::* member) {
        return [member](BattleSide& side) -> Value& { return side.options.edit<Own>().*member; };
    }
    /// A check box, a list or a spin box that shows and edits one of the system's side options. `editLabel` names the
    /// edit for undo, with any %1 as the side's name.
    QWidget* makeField(const RuleField& field, const QString& editLabel);
    /// Adds that control to the form, with a caption where it needs one.
    QWidget* addField(QFormLayout* form, const RuleField& field, const QString& editLabel);
    /// A spin box that edits this figure.
    QSpinBox* makeFigure(const std::function<int&(BattleSide&)>& figure, int least, int most, const char* key,
                         const QString& name);
    /// A choice among the side's heroes for this post. Giving one hero both posts swaps them.
    QComboBox* makePost(std::optional<HeroIx> BattleSide::* post, const char* key, const QString& name);
    void showPost(QComboBox* box, std::optional<HeroIx> holder, const QString& nobody) const;

private:
    System m_system;
    QString m_figure;
    Plan& m_plan;
    Side m_side;
    ErrorLine* m_error;
};

/// The part of set-up's form that a rule system has for the battle as a whole.
class SetupOptions : public QWidget {
    Q_OBJECT
public:
    /// Set-up is told of each edit through this, with the field to show a refusal beside.
    std::function<void(const Status&, QWidget* field)> settle;

signals:
    /// Set-up sends it when the fields are to show their values, and only while the battle is of that system.
    void refreshing();
};

} // namespace warledger
