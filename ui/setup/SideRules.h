#pragma once

#include "core/campaign/Plan.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace warledger {

class ErrorLine;

/// What one rule system asks about one side, under the forces that all systems share.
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
    /// Leads from a side to one member of a system's options.
    template <class Own, class Value>
    static auto option(Value Own::* member) {
        return [member](BattleSide& side) -> Value& { return side.options.edit<Own>().*member; };
    }
    /// A spin box that edits this figure.
    QSpinBox* makeFigure(const std::function<int&(BattleSide&)>& figure, int least, int most, const char* key,
                         const QString& name);
    /// A choice among the side's heroes for this post. Giving one hero both posts swaps them.
    QComboBox* makePost(std::optional<HeroIx> BattleSide::* post, const char* key, const QString& name);
    void showPost(QComboBox* box, std::optional<HeroIx> holder, const QString& nobody) const;

private:
    Plan& m_plan;
    Side m_side;
    ErrorLine* m_error;
};

/// What one rule system asks about the battle as a whole.
class SetupOptions : public QWidget {
public:
    /// Called only while the battle is of that system.
    virtual void refresh() = 0;
    /// Told of each edit, with the field to show a refusal beside.
    std::function<void(const Status&, QWidget* field)> settle;
};

} // namespace warledger
