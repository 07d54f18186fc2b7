#pragma once

// Fields that edit a stored value in place.

#include "core/base/Decimal.h"
#include "core/base/Result.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Draft.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>

#include <functional>
#include <map>
#include <optional>

namespace warledger {

class PlainLabel;

/// A line edit that reports changed text on Enter or on losing the focus. Escape drops the change.
class TextField : public QLineEdit {
    Q_OBJECT
public:
    explicit TextField(QWidget* parent = nullptr);
    /// Shows the stored value, unless the user is in the middle of typing another.
    void showValue(const QString& value);
    /// Makes the field look like plain text until it is pointed at.
    void setQuiet();

signals:
    void committed(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_value;
};

/// Free text, stored after a pause in typing and on leaving. What cannot be stored is kept, outlined, and tried again.
class NotesField : public QPlainTextEdit, public Draft {
    Q_OBJECT
public:
    using Store = std::function<Status(qint64 owner, const QString& text)>;

    explicit NotesField(QWidget* parent = nullptr);
    /// Sets the function that stores the text. That function must show its own errors.
    void storeWith(Store store) { m_store = std::move(store); }
    /// Shows the notes of `owner`. That id is passed to the store function, so text that is saved late still goes to
    /// the right owner.
    void showNotes(qint64 owner, const QString& text);
    QStringList keep(Occasion occasion) override;

protected:
    bool event(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void commit();
    void store(qint64 owner, const QString& text);
    void showWhetherSaved();

    Store m_store;
    qint64 m_owner = 0;
    std::map<qint64, QString> m_unsaved;
    QTimer m_pause;
};

/// A large figure over its caption.
class Statistic : public QWidget {
    Q_OBJECT
public:
    Statistic(const QString& caption, const QString& objectName, QWidget* parent = nullptr);
    void setFigure(const QString& figure);

private:
    PlainLabel* m_figure;
};

// These functions parse a typed figure. `what` names it in the error message, and blank text gives no value.
Result<std::optional<int>> readWhole(const QString& text, const QString& what);
Result<std::optional<Decimal>> readDecimal(const QString& text, const QString& what);

/// "1,200", grouped as the user's locale does.
QString countText(Count count);

} // namespace warledger
