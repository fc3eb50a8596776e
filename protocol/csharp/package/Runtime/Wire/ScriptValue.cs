#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Passerby.Wire
{
    /// <summary>A value in a <see cref="Custom"/>. Numbers, strings and booleans convert to it by themselves.</summary>
    public sealed partial class ScriptValue : ProtoMessage
    {
        /// <summary>Numbers travel as doubles, which are exact up to here.</summary>
        private const long Greatest = 1L << 53;

        internal ScriptValue(object? content = null) => Content = content;

        /// <summary>
        /// A double, string, bool, list or dictionary, to switch on. Scripts send no bool, and no null.
        /// </summary>
        public object? Content { get; private set; }

        public long Number => (long)As<double>("a number");

        public string Text => As<string>("a string");

        public IReadOnlyList<ScriptValue> Items => As<List<ScriptValue>>("a list");

        public IReadOnlyDictionary<string, ScriptValue> Fields => As<Dictionary<string, ScriptValue>>("a record");

        public ScriptValue this[int index] => Items[index];

        public ScriptValue this[string field] => Fields[field];

        public static implicit operator ScriptValue(long number) => number is >= -Greatest and <= Greatest
            ? new((double)number)
            : throw new ArgumentOutOfRangeException(nameof(number), number, "a script is sent numbers up to 2^53");

        public static implicit operator ScriptValue(string text) => new(text);

        /// <summary>A script gets it as 1 or 0.</summary>
        public static implicit operator ScriptValue(bool flag) => new(flag);

        public static ScriptValue List(params ScriptValue[] items) => new(items.ToList());

        public static ScriptValue Record(params (string Name, ScriptValue Value)[] fields) =>
            new(fields.ToDictionary(field => field.Name, field => field.Value));

        /// <summary>As JSON.</summary>
        public override string ToString() => Content switch
        {
            double number => number.ToString("R", CultureInfo.InvariantCulture),
            string text => Quoted(text),
            bool flag => flag ? "true" : "false",
            List<ScriptValue> items => "[" + string.Join(",", items) + "]",
            Dictionary<string, ScriptValue> fields =>
                "{" + string.Join(",", fields.Select(field => $"{Quoted(field.Key)}:{field.Value}")) + "}",
            _ => "null",
        };

        private static string Quoted(string text) => '"' + string.Concat(text.Select(Escaped)) + '"';

        private static string Escaped(char letter) => letter switch
        {
            '"' or '\\' => $"\\{letter}",
            < ' ' => $"\\u{(int)letter:x4}",
            _ => letter.ToString(),
        };

        private T As<T>(string kind) =>
            Content is T content ? content : throw new InvalidCastException($"{this} is not {kind}");
    }
}
