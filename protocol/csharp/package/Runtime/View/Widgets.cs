#nullable enable
using System.Collections.Generic;
using System.Linq;
using Passerby.Wire;

namespace Passerby
{
    /// <summary>Walks the widgets of a panel.</summary>
    public static class Widgets
    {
        /// <summary>Each comes before those that it holds.</summary>
        public static IEnumerable<Widget> AllWidgets(this Panel panel) => panel.Body.SelectMany(WithAllWithin);

        /// <summary>Replaces the first that has its id. False if none has.</summary>
        internal static bool Replace(List<Widget> widgets, Widget replacement)
        {
            for (int index = 0; index < widgets.Count; index++)
            {
                if (widgets[index].Id == replacement.Id)
                {
                    widgets[index] = replacement;
                    return true;
                }
                if (ChildrenOf(widgets[index]) is { } children && Replace(children, replacement)) return true;
            }
            return false;
        }

        private static List<Widget>? ChildrenOf(Widget widget) => widget.Row?.Widgets ?? widget.List?.Widgets;

        private static IEnumerable<Widget> WithAllWithin(Widget widget) =>
            (ChildrenOf(widget) ?? Enumerable.Empty<Widget>()).SelectMany(WithAllWithin).Prepend(widget);
    }
}
