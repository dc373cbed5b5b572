import { Component, type ReactNode } from 'react';
import { messageOf } from '../../base/error.ts';
import { Pane } from '../../terminal/widgets/pane.tsx';
import { Problem } from './fact.tsx';
import { Shell } from './shell.tsx';

/** A screen that fails to draw says so, and the keys that lead away from it still work. */
export class Boundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <Shell title="SANCTUM">
        <Pane title="This screen could not be drawn" padX={2} padY={1}>
          <Problem>{this.state.message}</Problem>
        </Pane>
      </Shell>
    );
  }
}
