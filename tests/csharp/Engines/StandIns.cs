// As much of Unity and Godot as the manual's examples touch, so that their use of the library is compiled.
// Both engines have an Input, which shows that the examples do not make it ambiguous.
namespace UnityEngine
{
    public class MonoBehaviour
    {
        public Transform transform { get; } = new();
    }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public record struct Vector3(float x, float y);

    public static class Debug
    {
        public static void Log(object message) => System.Console.WriteLine(message);
    }

    public static class Input
    {
        public static bool GetButtonDown(string buttonName) => false;
    }
}

namespace Godot
{
    public class Node2D
    {
        public Vector2 Position { get; set; }

        public virtual void _Ready()
        {
        }

        public virtual void _Process(double delta)
        {
        }

        public virtual void _ExitTree()
        {
        }
    }

    public record struct Vector2(float X, float Y);

    public static class GD
    {
        public static void Print(string what) => System.Console.WriteLine(what);
    }

    public static class Input
    {
        public static bool IsActionJustPressed(string action) => false;
    }
}
