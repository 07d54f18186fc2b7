#pragma once

// What the parts of the aftermath's form share. To add a part, subclass AftermathPart in a file of its own, and name it
// in AftermathEditor::makeSide().

#include "core/campaign/Aftermath.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QSpinBox;

namespace warledger {

class AftermathEditor;
class ElidingLabel;
class ErrorLine;

/// Some fields on one side's card. It holds no figure of its own: it shows the editor's aftermath, and edits that.
class AftermathPart : public QWidget {
public:
    /// `error` is the card's line for messages.
    AftermathPart(AftermathEditor& editor, Side side, ErrorLine& error);

    /// Shows the aftermath as it now is, without a signal. The forces are always those that the part was made for.
    virtual void refresh() = 0;
    /// Shows what is wrong with its figures, if anything. With `finishing`, also what is left to do.
    virtual Status check(bool finishing) = 0;

protected:
    const Aftermath& aftermath() const;
    const Campaign& campaign() const;
    const BattleRecord& record() const { return *campaign().find(aftermath().battle); }
    Side side() const { return m_side; }
    ErrorLine& errorLine() const { return m_error; }
    /// One step of undo, by that name.
    void edit(const QString& label, const std::function<void(Aftermath&)>& change);
    /// Shows the message, outlines the field, and returns the error.
    Status refuse(const QString& message, QWidget* field);

    /// The part's layout, with a row of headings.
    QGridLayout* makeGrid(const QStringList& headings);
    /// A row that asks which army, if any, takes in somebody who came from no roster.
    QComboBox* addJoining(QGridLayout& grid, const QString& name, const QString& objectName,
                          const std::function<void(Aftermath&, ArmyId)>& set);
    void showJoining(QComboBox* choice, ArmyId joins) const;
    static ElidingLabel* makeName(const QString& text);
    /// It is as wide as `usual` needs but takes up to `most`, so that a slip is refused with its reason and not cut
    /// short in silence.
    static QSpinBox* makeCell(Count usual, Count most, const QString& objectName, const QString& accessibleName);
    static void showCount(QSpinBox& cell, Count count);

private:
    AftermathEditor& m_editor;
    Side m_side;
    ErrorLine& m_error;
};

/// Each line's losses, and after a surrender whether the survivors are captives.
AftermathPart* makeLossesPart(AftermathEditor& editor, Side side, ErrorLine& error);
/// The dates on which the wounded, captured and scattered return.
AftermathPart* makeReturnsPart(AftermathEditor& editor, Side side, ErrorLine& error);
/// The dates on which a rule system's own effects are gone.
AftermathPart* makeEffectsPart(AftermathEditor& editor, Side side, ErrorLine& error);
/// Each hero's hp, potions and fate.
AftermathPart* makeHeroesPart(AftermathEditor& editor, Side side, ErrorLine& error);

} // namespace warledger
