#include "ui/widgets/Inputs.h"

#include "core/base/Text.h"
#include "core/exchange/roster/Values.h"
#include "ui/theme/PaperStyle.h"
#include "ui/widgets/Labels.h"

#include <QKeyEvent>
#include <QLocale>
#include <QVBoxLayout>

#include <chrono>

namespace warledger {

TextField::TextField(QWidget* parent) : QLineEdit(parent) {
    connect(this, &QLineEdit::editingFinished, this, [this] {
        setModified(false);
        if (text().trimmed() != m_value)
            emit committed(text().trimmed());
    });
}

void TextField::showValue(const QString& value) {
    m_value = value;
    if (isModified() && hasFocus())
        return;
    setText(value);
    setCursorPosition(0);
}

void TextField::setQuiet() {
    setProperty(PaperStyle::quietProperty, true);
    setAttribute(Qt::WA_Hover);
}

void TextField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && text() != m_value)
        setText(m_value);
    else
        QLineEdit::keyPressEvent(event);
}

NotesField::NotesField(QWidget* parent) : QPlainTextEdit(parent) {
    setTabChangesFocus(true);
    document()->setDocumentMargin(theme::em(0.5));
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::seconds(2));
    connect(&m_pause, &QTimer::timeout, this, &NotesField::commit);
    connect(this, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
}

void NotesField::showNotes(qint64 owner, const QString& text) {
    if (owner != m_owner && document()->isModified()) {
        // Not stored here and now, as the page is in the middle of showing the campaign.
        m_unsaved[m_owner] = toPlainText();
        QTimer::singleShot(0, this, [this] { keep(Occasion::Retry); });
    }
    const QString shown = m_unsaved.contains(owner) ? m_unsaved.at(owner) : text;
    if (owner == m_owner && (document()->isModified() || shown == toPlainText()))
        return;
    m_owner = owner;
    setPlainText(shown);
    document()->setModified(false);
    showWhetherSaved();
}

void NotesField::commit() {
    if (!document()->isModified())
        return;
    document()->setModified(false);
    store(m_owner, toPlainText());
}

void NotesField::store(qint64 owner, const QString& text) {
    m_unsaved.erase(owner);
    if (!m_store(owner, text) && !text.trimmed().isEmpty())
        m_unsaved[owner] = text;
    showWhetherSaved();
}

void NotesField::showWhetherSaved() {
    const bool unsaved = m_unsaved.contains(m_owner);
    theme::setInvalid(this, unsaved);
    setToolTip(unsaved ? tr("Not saved yet") : QString());
}

QStringList NotesField::keep(Occasion /*occasion*/) {
    commit();
    const std::map<qint64, QString> waiting = m_unsaved;
    QStringList texts;
    for (const auto& [owner, text] : waiting) {
        store(owner, text);
        if (m_unsaved.contains(owner))
            texts << text;
    }
    return texts;
}

bool NotesField::event(QEvent* event) {
    // With no typing of its own to undo or redo, it leaves those keys to the window.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if ((key->matches(QKeySequence::Undo) && !document()->isUndoAvailable()) ||
            (key->matches(QKeySequence::Redo) && !document()->isRedoAvailable()))
            return true;
    }
    return QPlainTextEdit::event(event);
}

void NotesField::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    commit();
}

Statistic::Statistic(const QString& caption, const QString& objectName, QWidget* parent)
    : QWidget(parent), m_figure(new PlainLabel({}, TextRole::Figure)) {
    m_figure->setObjectName(objectName);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, theme::em(1.2), 0);
    column->setSpacing(0);
    column->addWidget(m_figure);
    column->addWidget(new PlainLabel(caption, TextRole::Small, Tone::Muted));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void Statistic::setFigure(const QString& figure) {
    m_figure->setText(figure);
}

Result<std::optional<int>> readWhole(const QString& text, const QString& what) {
    const QString figure = text.trimmed().replace(QChar(0x2212), '-');
    if (figure.isEmpty())
        return std::nullopt;
    bool good = false;
    const int value = figure.toInt(&good);
    if (!good)
        return fail(fill(Text::tr("%1 must be a whole number, not “%2”."), what, text.trimmed()));
    return value;
}

Result<std::optional<Decimal>> readDecimal(const QString& text, const QString& what) {
    if (text.trimmed().isEmpty())
        return std::nullopt;
    const std::optional<Decimal> value = values::readNumber(text).value;
    if (!value)
        return fail(fill(Text::tr("%1 must be a number such as 2, 0.5 or 1/2, not “%2”."), what, text.trimmed()));
    return value;
}

QString countText(Count count) {
    return QLocale().toString(count);
}

} // namespace warledger
