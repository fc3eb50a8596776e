#nullable enable
namespace Passerby.Wire
{
    /// <summary>Holds one of several fields, which are known by their numbers.</summary>
    internal struct Oneof
    {
        private int _number;

        public object? Value { get; private set; }

        public readonly object? Get(int number) => number == _number ? Value : null;

        /// <summary>To clear a field that is not set leaves the one that is.</summary>
        public void Set(int number, object? value)
        {
            if (value is not null || number == _number) (_number, Value) = (number, value);
        }
    }
}
