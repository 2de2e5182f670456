// Gridway from C#, through P/Invoke. Copy the class Pathfinder into a Unity or Godot project, with
// the shared library in Assets/Plugins or beside the game's assembly.

using System;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential)]
public struct Cell
{
    public int Row, Col, Layer;

    public Cell(int row, int col, int layer = 0) { Row = row; Col = col; Layer = layer; }
}

public sealed class Pathfinder : IDisposable
{
#if UNITY_IOS && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "gridway";
#endif

    readonly GridHandle grid;

    /// <summary>A cost for each cell, where infinity is a wall.</summary>
    public Pathfinder(double[,] costs, int moves = 8)
    {
        var shape = new Shape { Rows = (uint)costs.GetLength(0), Cols = (uint)costs.GetLength(1) };
        var flat = new double[costs.Length];
        Buffer.BlockCopy(costs, 0, flat, 0, flat.Length * sizeof(double));
        Check(gridway_settings_new(out IntPtr rules));
        try
        {
            Check(gridway_settings_set_number(rules, "moves", moves));
            Check(gridway_grid_from_costs(shape, flat, rules, out grid));
        }
        finally { gridway_settings_free(rules); }
    }

    public void SetCost(Cell cell, double cost) => Check(gridway_grid_set_costs(grid, ref cell, ref cost, (UIntPtr)1));

    /// <summary>Every cell of a shortest path round the other units, or none if there is no way.</summary>
    public Cell[] FindPath(Cell start, Cell goal, params Cell[] units)
    {
        IntPtr path = IntPtr.Zero;
        Check(gridway_settings_new(out IntPtr options));
        try
        {
            Check(gridway_settings_set_cells(options, "obstacles", units, (UIntPtr)units.Length));
            Check(gridway_find_path(grid, start, ref goal, (UIntPtr)1, options, out path));
            Check(gridway_path_cells(path, null, UIntPtr.Zero, out UIntPtr count));
            var cells = new Cell[(int)count];
            Check(gridway_path_cells(path, cells, count, out count));
            return cells;
        }
        finally { gridway_path_free(path); gridway_settings_free(options); }
    }

    public void Dispose() => grid.Dispose();

    static void Check(int code)
    {
        if (code != 0) throw new ArgumentException(Marshal.PtrToStringUTF8(gridway_last_error()));
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Shape { public uint Rows, Cols, Layers; }

    // A grid that is never disposed of is still freed, once it has been collected.
    sealed class GridHandle : SafeHandle
    {
        public GridHandle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected override bool ReleaseHandle() { gridway_grid_free(handle); return true; }
    }

    const CallingConvention C = CallingConvention.Cdecl;
    [DllImport(Library, CallingConvention = C)] static extern IntPtr gridway_last_error();
    [DllImport(Library, CallingConvention = C)] static extern int gridway_settings_new(out IntPtr settings);
    [DllImport(Library, CallingConvention = C)] static extern int gridway_settings_set_number(IntPtr settings, string name, double number);
    [DllImport(Library, CallingConvention = C)] static extern int gridway_settings_set_cells(IntPtr settings, string name, Cell[] cells, UIntPtr count);
    [DllImport(Library, CallingConvention = C)] static extern void gridway_settings_free(IntPtr settings);
    [DllImport(Library, CallingConvention = C)] static extern int gridway_grid_from_costs(Shape shape, double[] costs, IntPtr rules, out GridHandle grid);
    [DllImport(Library, CallingConvention = C)] static extern int gridway_grid_set_costs(GridHandle grid, ref Cell cells, ref double costs, UIntPtr count);
    [DllImport(Library, CallingConvention = C)] static extern void gridway_grid_free(IntPtr grid);
    [DllImport(Library, CallingConvention = C)] static extern int gridway_find_path(GridHandle grid, Cell start, ref Cell goals, UIntPtr goalCount, IntPtr options, out IntPtr path);
    [DllImport(Library, CallingConvention = C)] static extern int gridway_path_cells(IntPtr path, [Out] Cell[] cells, UIntPtr capacity, out UIntPtr count);
    [DllImport(Library, CallingConvention = C)] static extern void gridway_path_free(IntPtr path);
}

static class Example
{
    static void Main()
    {
        double wall = double.PositiveInfinity;
        using (var level = new Pathfinder(new[,] { { 1, wall, 1 }, { 1, 1, 1 } }, moves: 4))
        {
            Cell start = new Cell(0, 0), goal = new Cell(0, 2);
            Console.WriteLine(string.Join(" ", Array.ConvertAll(level.FindPath(start, goal), at => $"({at.Row},{at.Col})")));
            Console.WriteLine($"{level.FindPath(start, goal, new Cell(1, 1)).Length} cells with a unit in the way");
            level.SetCost(new Cell(0, 1), 1);
            Console.WriteLine($"{level.FindPath(start, goal).Length} cells once the wall is gone");
        }
    }
}
